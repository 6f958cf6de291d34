// Base64, compression and random keys.

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));

/** @param {Blob} blob */
export async function toBase64(blob) {
  return btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}

/** @type {(content: BlobPart, stream: CompressionStream | DecompressionStream) => Response} */
export const through = (content, stream) => new Response(new Blob([content]).stream().pipeThrough(stream));

/** @param {string} text */
export const deflate = async (text) => toBase64(await through(text, new CompressionStream("deflate")).blob());

/** @type {(base64: string, format?: CompressionFormat) => Promise<string>} */
export const inflate = async (base64, format = "deflate") =>
  through(fromBase64(base64), new DecompressionStream(format)).text();

/** 128 bits, in hexadecimal. */
export const randomKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
