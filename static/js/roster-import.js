// A roster comes from a file or from pasted cells, whichever was given last.

import { all, on } from "./dom.js";

on("input", ".roster [data-source-of]", (given) => {
  for (const other of all("[data-source-of]", given.form)) {
    if (other !== given) other.value = "";
  }
});

// The server takes more in a file than in a field.
document.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  if (formData.has("cells")) formData.set("cells", new Blob([formData.get("cells")]));
});
