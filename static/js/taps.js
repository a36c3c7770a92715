// A tap is a form's request, kept on the phone until the server has answered it. It keeps its
// request id, so sending it again is harmless.
import { kept, on, toast } from "./dom.js";

export const HEADERS = { "HX-Request": "true", "HX-Request-Type": "partial" };
export const PATIENCE_MS = 8000;
export const RETRY_MS = 1000;

export const waitingIn = (game) => kept(`waiting:${game}`, []);

export function fieldsOf(form, key) {
  const { request_id, ...fields } = Object.fromEntries(new FormData(form));
  return key?.name ? { ...fields, [key.name]: key.value } : fields;
}

export function keep(waiting, tap) {
  // crypto.randomUUID is missing over plain http.
  const id = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
  waiting.set([...waiting.get(), { ...tap, id, at: Date.now() }]);
}

export function post(tap, signal) {
  const waited = Math.max(0, Math.round((Date.now() - tap.at) / 1000));
  const body = new URLSearchParams({ ...tap.fields, request_id: tap.id, waited });
  return fetch(tap.url, { method: "POST", body, headers: HEADERS, signal, keepalive: true });
}

// A count pegged from the card pad is kept like any tap. Once the server is in reach the phone goes
// back to the board, which clears the queue or shows a refusal.
on("submit", "form[data-keep]", async (form, event) => {
  event.preventDefault();
  const fields = fieldsOf(form, event.submitter);
  for (const button of document.querySelectorAll("#main button")) button.disabled = true;
  const waiting = waitingIn(form.dataset.keep);
  keep(waiting, { url: form.getAttribute("action"), fields, label: form.dataset.label, side: fields.side, points: 0 });
  const [first] = waiting.get();
  const isAnswered = () => post(first, AbortSignal.timeout(PATIENCE_MS)).then(({ status }) => status < 500, () => false);
  while (!(await isAnswered())) {
    toast("No signal. This count is kept on the phone, and will be pegged when it can.");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  location.replace(form.dataset.then);
});
