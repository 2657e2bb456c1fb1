import { byId, on } from "./dom.js";

// Reloading the page should not tell it again.
const address = new URL(location);
address.searchParams.delete("notice");
address.searchParams.delete("undo");
history.replaceState(history.state, "", address);

const close = () => byId("notice")?.remove();
on("click", "#notice button:not(.undo)", close);
// The dashboard stays open all evening.
document.addEventListener("accepted", close);
