// What a search, a slider or a form has fetched goes into the address, and so survives a reload.

document.addEventListener("htmx:afterOnLoad", ({ detail: { elt, xhr } }) => {
  if (xhr.status !== 200 || !elt.matches("[data-sets-address]")) return;
  const address = new URL(xhr.responseURL);
  address.search = new URLSearchParams([...address.searchParams].filter(([, value]) => value));
  history.replaceState(null, "", address);
});
