// The worker shows this page while Python starts, and answers this request once it has.
const reply = await fetch(location.href, { headers: { "Pocket-Start": "1" } }).catch(() => null);
// With no reply the worker was stopped, and a reload starts it again.
if (!reply || reply.ok) {
  location.reload();
} else {
  const sentence = new DOMParser().parseFromString(await reply.text(), "text/html").body.textContent;
  document.querySelector("p")?.replaceChildren(sentence);
  document.querySelector("progress")?.remove();
}
