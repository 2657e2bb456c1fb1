// The replay's two buttons move its slider, whose input event fetches the step.

import { on } from "./dom.js";
import { fitBoard } from "./fit.js";

on("click", "[data-step]", (button) => {
  const slider = button.form.querySelector("[type=range]");
  slider.stepUp(Number(button.dataset.step));
  slider.dispatchEvent(new Event("input", { bubbles: true }));
});

const fit = () => fitBoard({ anew: true });
document.addEventListener("htmx:afterSettle", fit);
addEventListener("resize", fit);
fit();
