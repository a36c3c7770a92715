// Finding a page's elements, and changing their text and attributes.

/** @param {string} selector @param {ParentNode} [within] */
export const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** Text is left alone if it is the same, so that a screen reader does not say it again.
 * @param {string} selector @param {string | number} text @param {ParentNode} [within] */
export function write(selector, text, within) {
  for (const element of all(selector, within)) if (element.textContent !== String(text)) element.textContent = String(text);
}

/** @param {string} selector @param {string} attribute @param {boolean} isOn @param {ParentNode} [within] */
export function toggle(selector, attribute, isOn, within) {
  for (const element of all(selector, within)) element.toggleAttribute(attribute, isOn);
}

/** A form's fields, as the query of an address. The key that sent it is added here, since `FormData` ignores
 * one before Chrome 112. @param {HTMLFormElement} form @param {HTMLElement | null} [key] */
export function queryOf(form, key) {
  const query = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
  if (key instanceof HTMLButtonElement && key.name) query.append(key.name, key.value);
  return query;
}
