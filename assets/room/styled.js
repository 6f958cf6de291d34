// Importing this puts the styles of /room in the page.

import { loadStyles } from "../app/dom.js";

await loadStyles(new URL("room.css", import.meta.url));

/** The charts' palette, which the server sends. @type {(node: HTMLElement, colours: Record<string, string>) => void} */
export function useColours(node, colours) {
  for (const [name, colour] of Object.entries(colours)) node.style.setProperty(`--${name}`, colour);
}
