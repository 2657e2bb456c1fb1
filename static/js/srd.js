// The SRD's monsters go back to the server as files, since it takes more in a file than in a field.

import { all, on } from "./dom.js";

on("htmx:configRequest", "#srd [hx-encoding]", (_step, { detail: { formData } }) => {
  for (const { name, value } of all("[data-creatures]")) formData.set(name, new Blob([value]));
});

// A new try clears the error that hides the last one's progress.
on("submit", "#srd", (form) => form.querySelector("#fetched").replaceChildren());
