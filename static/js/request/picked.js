// From iOS 26.5, a file that the player picked can be sent as an empty body. A copy of its bytes is sent whole.
import { on } from "./dom.js";

/** A file that cannot be copied is sent as it is. @param {File} file */
export async function copyOf(file) {
  try {
    return new File([await file.arrayBuffer()], file.name, { type: file.type });
  } catch {
    return file;
  }
}

// A form sends whatever its input holds, so the copy takes the file's place, and the button waits for that.
on("change", "form:has([name=file])", async (/** @type {HTMLFormElement} */ form) => {
  const input = /** @type {HTMLInputElement} */ (form.querySelector("[name=file]"));
  const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
  const [file] = input.files ?? [];
  button.disabled = Boolean(file);
  if (!file) return;
  const copies = new DataTransfer();
  copies.items.add(await copyOf(file));
  if (input.files?.[0] !== file) return; // Another was picked meanwhile.
  input.files = copies.files;
  button.disabled = false;
});
