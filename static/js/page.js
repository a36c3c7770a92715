// What every page needs, and the small enhancements that have no other home.
import { IS_ON_PHONE, on } from "./request/dom.js";
import { announcePage, pages } from "./table/navigation.js";
import "./request/bounce.js";
import "./board/game.js";
import "./photos/photo.js";
import "./board/awake.js";

// A page restored from memory would show old scores and reuse its request ids.
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (IS_ON_PHONE) import("./pocket.js");
else navigator.serviceWorker?.register(document.body.dataset.worker).catch(() => {});

on("click", "[data-opens]", (opener, event) => {
  event.preventDefault();
  document.getElementById(opener.dataset.opens).showModal();
});
on("click", "dialog [data-close]", (closer, event) => {
  event.preventDefault();
  closer.closest("dialog").close();
});
on("click", "dialog:not(.full)", (sheet, event) => {
  const { top, bottom } = sheet.getBoundingClientRect();
  if (event.target === sheet && (event.clientY < top || event.clientY > bottom)) sheet.close();
});

on("click", "[data-copy]", (button) => {
  const box = button.previousElementSibling;
  // Closing the share sheet is not a fault. That sheet and the newer clipboard API are missing over plain http.
  if ("shares" in button.dataset && navigator.share) return navigator.share({ text: box.value }).catch(() => {});
  // Safari copies only if something is selected, but Chromium finds no text in a box that is out of sight.
  box.select();
  document.oncopy = (event) => (event.clipboardData.setData("text/plain", box.value), false);
  if (document.execCommand("copy")) button.textContent = button.dataset.copy;
  document.oncopy = null;
  button.focus();
});

// Enter in a name box would otherwise start the game with the next name still to type.
on("keydown", ".names input", (box, event) => {
  if (event.key !== "Enter" || !box.nextElementSibling?.offsetParent) return;
  event.preventDefault();
  box.nextElementSibling.focus();
});

pages.addEventListener("page", () => {
  document.querySelector("[data-wanted]")?.scrollIntoView();
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
});

announcePage();
