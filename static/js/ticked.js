// The question before deleting the ticked things names them.

import { all, byId, on } from "./dom.js";

on("change", '[form="ticked"]', () => {
  const form = byId("ticked");
  const names = all('[form="ticked"]:checked').map((box) => box.dataset.name);
  form.setAttribute("hx-confirm", `${form.dataset.question}\n\n${names.join(", ")}`);
});
