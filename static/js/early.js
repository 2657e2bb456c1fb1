// On a slow connection, a page is in view before its scripts have arrived. A button would then do
// nothing, or have the browser send its form and load the page anew. So it waits for them.
// This is no module, because it has to run before anything is drawn.
{
  const pressed = new Map();
  const tableVersion = () => document.querySelector("#version input")?.value;

  // Enter in a field counts as a click on its form's button.
  const hold = (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    pressed.set(button, tableVersion());
  };
  addEventListener("click", hold, true);

  // On the window, this runs after htmx's own listener, which binds the page.
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", hold, true);
    for (const [button, version] of pressed) {
      // After a push, the same button may stand for something else.
      if (version === tableVersion()) button.click();
    }
  });
}
