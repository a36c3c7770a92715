// The worker shows this page while Python starts. It answers the request below once Python has started.
const reply = await fetch(location.href, { headers: { "Pocket-Start": "1" } }).catch(() => null);
// If there is no reply, the browser has stopped the worker, and a reload starts it again.
if (!reply || reply.ok) {
  location.reload();
} else {
  const sentence = new DOMParser().parseFromString(await reply.text(), "text/html").body.textContent;
  document.querySelector("[role=status]")?.replaceChildren(sentence);
  document.querySelector("progress")?.remove();
}
