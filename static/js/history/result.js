// The form for a recorded result. Only the phone knows what day it is where the players are.
import { all } from "../request/elements.js";
import { pages } from "../table/navigation.js";

pages.addEventListener("page", () => {
  const minutes = -new Date().getTimezoneOffset();
  const today = new Date(Date.now() + minutes * 60000).toISOString().slice(0, 10);
  for (const zone of all("#new-result [name=zone]")) zone.setAttribute("value", String(minutes));
  for (const date of all("#new-result [data-today]")) date.setAttribute("value", today);
});
