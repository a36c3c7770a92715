/** In the pocket edition there is no server: the phone's own service worker answers. */
export const IS_ON_PHONE = "onPhone" in document.body.dataset;
export const NO_SIGNAL = IS_ON_PHONE
  ? "The app did not answer. Nothing is lost: try again."
  : "The server cannot be reached. Nothing is lost: check the Wi-Fi and try again.";

/** Listen on the document, so that handlers outlive the parts of the page that htmx replaces. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const parse = (html) => make("template", { innerHTML: html }).content;

/** The server's reason for a refusal, from any page or fragment that it sends. */
export const sentenceIn = (html) => parse(html).querySelector("[data-refusal]")?.textContent;

export function toast(sentence) {
  const shown = sentence ? [make("p", { className: "refusal" }, sentence)] : [];
  const box = document.getElementById("toast") ?? make("div", { id: "toast", role: "alert" });
  // An open sheet lies above everything that is not inside it.
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (sentence && box.parentElement !== top) top.append(box);
  box.replaceChildren(...shown);
}
document.addEventListener("pointerdown", () => toast(""));

/** A value kept on this phone. Where storage is blocked or full, it lasts as long as the page. */
export function kept(key, empty) {
  let unsaved;
  return {
    get() {
      try {
        return unsaved ?? JSON.parse(localStorage.getItem(key)) ?? empty;
      } catch {
        return empty;
      }
    },
    set(value) {
      try {
        if (value.length === 0) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
    },
  };
}
