import { byId, on } from "./dom.js";

// Reloading the page should not tell it again.
const address = new URL(location);
address.searchParams.delete("notice");
history.replaceState(history.state, "", address);

on("click", "#notice button", () => byId("notice").remove());
