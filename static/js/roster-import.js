// A roster comes from a file or from pasted cells, whichever was given last.

import { all, byId, on } from "./dom.js";
import { handedOver, handOver } from "./roster-handover.js";

const form = document.querySelector(".roster");
const { file, cells } = form.elements;

const source = () => file.files[0] ?? cells.value;

function preview() {
  byId("source").dispatchEvent(new Event("preview"));
}

function alertWith(message) {
  form.querySelector(".alert").textContent = message;
}

function isReadable(chosen) {
  return chosen.arrayBuffer().then(
    () => true,
    () => false,
  );
}

on("input", ".roster [data-source-of]", (given) => {
  for (const other of all("[data-source-of]", form)) {
    if (other !== given) other.value = "";
  }
  preview();
});
on("input", ".roster select", preview);

// Choosing the same file again counts as cancelling, even if it has been corrected meanwhile.
file.addEventListener("cancel", preview);

// A browser refuses to send a file that was saved after it was chosen, as if it were offline.
form.addEventListener("htmx:confirm", async (event) => {
  const [chosen] = file.files;
  if (!chosen) return;
  event.preventDefault();
  if (await isReadable(chosen.slice(0, 1))) return event.detail.issueRequest(true);
  file.value = "";
  byId("preview").replaceChildren();
  alertWith(form.dataset.fileChanged);
});

// Firefox sends the new contents instead, which the server takes only after their own preview.
form.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const { field, message } = xhr.status === 409 ? JSON.parse(xhr.responseText) : {};
  if (field !== "previewed") return;
  form.addEventListener("htmx:afterSwap", () => alertWith(message), { once: true });
  preview();
});

// The server takes more in a file than in a field.
form.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  formData.set("cells", new Blob([cells.value]));
});

on("click", "main .tabs a", (tab, event) => {
  if (!source() || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  handOver(source(), tab.href);
});

// After "Back", the browser fills the form in again, but the preview is gone or out of date.
addEventListener("pageshow", async () => {
  const given = await handedOver();
  if (given instanceof File) {
    const transfer = new DataTransfer();
    transfer.items.add(given);
    file.files = transfer.files;
  } else if (given) {
    cells.value = given;
  }
  if (source()) preview();
});
