// The question before deleting the ticked things names them.

import { all } from "./dom.js";

// In the capturing phase, which comes before htmx reads the question.
document.addEventListener(
  "click",
  ({ target }) => {
    const button = target.closest("#ticked [data-question]");
    if (!button) return;
    const names = all('[form="ticked"]:checked').map((box) => box.dataset.name);
    button.setAttribute("hx-confirm", `${button.dataset.question}\n\n${names.join(", ")}`);
  },
  true,
);
