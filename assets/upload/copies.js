// This tab's copies of its files. They outlast a reload, and nobody can open them once the tab has gone.
//
// Only session storage ends with a tab, and it holds about 5 MB. So a file is encrypted into the browser's cache, and
// its key alone goes there. Over plain HTTP a browser offers neither, and then the file itself goes there, if it fits.

import { fromBase64, toBase64 } from "../app/bytes.js";

const PREFIX = "forest-lab file ";
const CACHE = "forest-lab files";
/** What closed tabs have left cannot be read, and is cleared away at this age. */
const WEEK_MS = 7 * 24 * 3_600_000;
/** Each key encrypts one file, so the nonce can be fixed. */
const CIPHER = { name: "AES-GCM", iv: new Uint8Array(12) };

/** @param {BufferSource} bytes */
const keyFrom = (bytes) => crypto.subtle.importKey("raw", bytes, CIPHER.name, false, ["encrypt", "decrypt"]);

/** @type {Map<string, Blob>} */
const inMemory = new Map();

/** Resolves to whether the copy will outlast a reload. @type {(id: string, file: Blob) => Promise<boolean>} */
export async function saveCopy(id, file) {
  inMemory.set(id, file);
  try {
    const key = globalThis.caches && crypto.getRandomValues(new Uint8Array(32));
    if (key) {
      const sealed = await crypto.subtle.encrypt(CIPHER, await keyFrom(key), await file.arrayBuffer());
      await (await caches.open(CACHE)).put(`/${id}`, new Response(sealed, { headers: { saved: String(Date.now()) } }));
    } else if (file.size > 5e6) return false;
    sessionStorage.setItem(PREFIX + id, await toBase64(key ? new Blob([key]) : file));
    return true;
  } catch {
    return false;
  }
}

/** @type {(id: string) => Promise<Blob | null>} */
export async function loadCopy(id) {
  try {
    const saved = inMemory.get(id) ?? sessionStorage.getItem(PREFIX + id);
    if (typeof saved !== "string") return saved;
    if (!globalThis.caches) return new Blob([fromBase64(saved)]);
    const sealed = await (await caches.match(`/${id}`, { cacheName: CACHE }))?.arrayBuffer();
    return sealed ? new Blob([await crypto.subtle.decrypt(CIPHER, await keyFrom(fromBase64(saved)), sealed)]) : null;
  } catch {
    return null;
  }
}

/** Delete all of this tab's copies but these. @param {(string | null)[]} ids */
export async function keepCopies(ids) {
  for (const id of inMemory.keys()) if (!ids.includes(id)) inMemory.delete(id);
  try {
    const own = Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
    const spare = own.map((key) => key.slice(PREFIX.length)).filter((id) => !ids.includes(id));
    for (const id of spare) sessionStorage.removeItem(PREFIX + id);
    const cache = await caches.open(CACHE);
    for (const entry of await cache.keys()) {
      const id = new URL(entry.url).pathname.slice(1);
      const isOld = Number((await cache.match(entry))?.headers.get("saved")) < Date.now() - WEEK_MS;
      if (spare.includes(id) || (isOld && !ids.includes(id))) await cache.delete(entry);
    }
  } catch {
    // Where storage is blocked, nothing was put there.
  }
}
