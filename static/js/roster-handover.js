// Takes a chosen file along to the import page. The server keeps nothing between requests, and
// the browser keeps it only until that page has fetched it.

const STORE = "roster";
const KEY = "source";

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function inStore(work) {
  const opening = indexedDB.open("kampftisch-handover");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await outcome(opening);
  const transaction = database.transaction(STORE, "readwrite");
  const request = work(transaction.objectStore(STORE));
  await new Promise((resolve) => {
    transaction.oncomplete = resolve;
    transaction.onabort = resolve;
  });
  database.close();
  return request.result;
}

/** `source` is a file, or pasted text. Where the browser stores nothing, the page opens empty. */
export async function handOver(source, address) {
  try {
    // Safari's private windows cannot store a file as such.
    const isFile = source instanceof File;
    const kept = isFile ? { name: source.name, bytes: await source.arrayBuffer() } : source;
    await inStore((store) => store.put(kept, KEY));
  } finally {
    location.assign(address);
  }
}

export async function handedOver() {
  const kept = await inStore((store) => {
    const request = store.get(KEY);
    store.delete(KEY);
    return request;
  }).catch(() => undefined);
  return kept?.bytes ? new File([kept.bytes], kept.name) : kept;
}

// "Import an encounter" was given another tracker's file, which needs a preview.
document.addEventListener("needs-preview", ({ target, detail }) => {
  handOver(target.elements.file.files[0], detail.address);
});
