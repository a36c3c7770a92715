// Downloads that a plain link cannot make. In Chromium a link bypasses the pocket edition's worker, and on an
// iPhone's home screen it opens a preview with no way back.
import { IS_ON_PHONE, make, NO_SIGNAL, on, sentenceIn, toast } from "../request/dom.js";

on("click", "a[download]:not([href^='blob:'])", async (/** @type {HTMLAnchorElement} */ link, event) => {
  if (!IS_ON_PHONE && !navigator.standalone) return;
  event.preventDefault();
  if (link.matches(".htmx-request")) return;
  link.classList.add("htmx-request");
  try {
    const response = await fetch(link.href);
    if (!response.ok) return toast(sentenceIn(await response.text()) ?? NO_SIGNAL);
    const [, name] = response.headers.get("Content-Disposition")?.split("filename=") ?? [];
    const contents = await response.blob();
    const file = new File([contents], name ?? link.pathname.split("/").at(-1), { type: contents.type.split(";")[0] });
    if (navigator.standalone) offer(file);
    else make("a", { href: URL.createObjectURL(file), download: file.name }).click();
  } catch {
    toast(NO_SIGNAL);
  } finally {
    link.classList.remove("htmx-request");
  }
});

/** The share sheet opens only straight after a tap, and making the file may have taken too long for that.
 * @param {File} file */
function offer(file) {
  const sheet = make("dialog", { className: "sheet saving", ariaLabel: "Save the file", onclose: () => sheet.remove() });
  const primary = { className: "button primary" };
  // Plain http has no share sheet. There the file opens in a window of its own, over the app.
  const save = navigator.canShare?.({ files: [file] })
    ? make("button", { ...primary, onclick: () => navigator.share({ files: [file] }).then(() => sheet.close(), () => {}) })
    : make("a", { ...primary, href: URL.createObjectURL(file), download: file.name, target: "_blank" });
  save.append("Save or send");
  const close = make("button", { className: "button", onclick: () => sheet.close() }, "Close");
  sheet.append(make("h2", {}, `${file.name} is ready`), make("div", { className: "actions" }, save, close));
  document.body.append(sheet);
  sheet.showModal();
}
