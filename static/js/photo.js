// Shrinking a photo, sending it with progress, and fixing what was read.
import { make, on, sentenceIn, toast, NO_SIGNAL } from "./dom.js";

// A little more than the reader works at, and a sixth of the bytes of a 12 MP photo.
const LONG_SIDE = 2000;
const PATIENCE_MS = 60000;

/** Where the browser cannot decode it, the original goes, and the server says what is wrong. */
async function shrink(file) {
  try {
    const image = await createImageBitmap(file);
    const scale = Math.min(1, LONG_SIDE / Math.max(image.width, image.height));
    // Drawn straight to the small canvas, since iOS refuses large ones.
    const canvas = make("canvas", { width: image.width * scale, height: image.height * scale });
    const pen = canvas.getContext("2d");
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    image.close();
    const small = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
    const isUsable = scale === 1 && /jpeg|png|webp/.test(file.type) && file.size <= small.size;
    return isUsable ? file : small;
  } catch {
    return file;
  }
}

/** The photo's cards go back to the pad, with whatever else is in its form. */
function fieldsFor(form) {
  const fields = new FormData(form);
  const pad = document.getElementById("pad");
  if (pad) {
    const others = new URLSearchParams(new FormData(pad));
    if (others.has("starter")) fields.set("starter", others.get("starter"));
    if (others.has("crib")) fields.set("crib", others.get("crib"));
    others.delete("hand");
    fields.set("next", `${pad.getAttribute("action")}?${others}`);
  }
  return fields;
}

on("change", "[name=photo]", async (input) => {
  const [file] = input.files;
  if (!file) return;
  const sheet = document.getElementById("photo");
  const fields = fieldsFor(input.form);
  const words = make("p", {}, "Preparing the photo…");
  const bar = make("progress", { ariaLabel: "Progress" });
  const cancel = make("button", { className: "button", onclick: () => sheet.close() }, "Cancel");
  input.closest("dialog")?.close();
  sheet.replaceChildren(make("div", { className: "progress", role: "status" }, words, bar, cancel));
  sheet.showModal();
  fields.set("photo", await shrink(file), "photo");
  input.value = "";
  if (!sheet.open) return;

  // htmx 4 is built on fetch, which cannot report an upload's progress.
  const upload = new XMLHttpRequest();
  upload.upload.onprogress = ({ loaded, total }) => {
    words.textContent = loaded < total ? "Sending the photo…" : "Reading the cards…";
    if (loaded < total) bar.value = loaded / total;
    else bar.removeAttribute("value");
  };
  upload.onload = upload.onerror = upload.ontimeout = () => {
    if (upload.status === 200) {
      sheet.innerHTML = upload.responseText;
      htmx.process(sheet);
    } else {
      sheet.close();
      toast(sentenceIn(upload.responseText) ?? NO_SIGNAL);
    }
  };
  sheet.onclose = () => upload.abort();
  upload.open("POST", input.form.action);
  upload.setRequestHeader("HX-Request-Type", "partial");
  upload.timeout = PATIENCE_MS;
  upload.send(fields);
});

function settle(reading, shown) {
  reading.querySelector(".read").replaceChildren(shown);
  reading.querySelector(".state").textContent = "Change";
  reading.querySelector("details").open = false;
  reading.classList.remove("doubtful");
}

on("click", ".readings .options input", (option) => {
  const reading = option.closest("li");
  reading.querySelector("select").value = "";
  settle(reading, option.nextElementSibling.cloneNode(true));
});

on("change", ".readings select", (select) => {
  if (!select.value) return;
  const face = select.selectedOptions[0].text;
  const [rank, suit] = [make("b", {}, face.slice(0, -2)), make("i", {}, face.slice(-2))];
  settle(select.closest("li"), make("span", { className: /[DH]$/.test(select.value) ? "card red" : "card" }, rank, suit));
});
