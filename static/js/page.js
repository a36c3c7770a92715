// What every page needs, and the small enhancements that have no other home.
import { on, toast, sentenceIn, NO_SIGNAL } from "./dom.js";
import "./bounce.js";
import "./taps.js";
import "./pad.js";
import "./photo.js";
import "./awake.js";

// A page restored from memory would show old scores and reuse its request ids.
addEventListener("pageshow", (event) => event.persisted && location.reload());

navigator.serviceWorker?.register(document.body.dataset.worker).catch(() => {});

document.addEventListener("htmx:error", () => toast(NO_SIGNAL));
document.addEventListener("htmx:response:error", ({ detail: { ctx } }) => {
  if (ctx.response.status >= 500) toast(sentenceIn(ctx.text) ?? NO_SIGNAL);
});

// With no network, a plain form would leave this page for the browser's error page.
on("submit", "form[method=post]:not([data-queue], [data-keep])", (form, event) => {
  // The server may be on this very device, or on its hotspot, so ask it before giving up.
  if (navigator.onLine || form.dataset.reached) return;
  event.preventDefault();
  const resume = () => ((form.dataset.reached = "yes"), form.requestSubmit(event.submitter));
  fetch(document.body.dataset.worker, { method: "HEAD" }).then(resume, () => toast(NO_SIGNAL));
});

on("click", "[data-opens]", (opener, event) => {
  event.preventDefault();
  document.getElementById(opener.dataset.opens).showModal();
});
on("click", "dialog [data-close]", (closer, event) => {
  event.preventDefault();
  closer.closest("dialog").close();
});
on("click", "dialog:not(.full)", (sheet, event) => {
  if (event.target === sheet && event.clientY < sheet.getBoundingClientRect().top) sheet.close();
});

on("click", "[data-copy]", (button) => {
  button.previousElementSibling.select();
  // The newer clipboard API is missing over plain http.
  if (document.execCommand("copy")) button.textContent = "Copied";
});

on("click", "[data-lights]", (row) => {
  const lit = row.getAttribute("aria-pressed") === "true" ? [] : row.dataset.lights.split(" ");
  for (const other of document.querySelectorAll("[data-lights]")) {
    other.setAttribute("aria-pressed", other === row && lit.length > 0);
  }
  for (const card of document.querySelectorAll(".slots .card")) {
    card.classList.toggle("lit", lit.includes(card.dataset.card));
    card.classList.toggle("unlit", lit.length > 0 && !lit.includes(card.dataset.card));
  }
});

// Enter in a name box would otherwise start a two-player game.
on("keydown", ".names input", (box, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  (box.nextElementSibling ?? box.form.querySelector("button")).focus();
});

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
