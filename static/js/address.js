// What a search, a slider or a form has fetched goes into the address, and so survives a reload.

document.addEventListener("htmx:afterOnLoad", ({ detail: { elt, xhr } }) => {
  if (xhr.status === 200 && elt.matches("[data-sets-address]")) {
    history.replaceState(null, "", xhr.responseURL);
  }
});
