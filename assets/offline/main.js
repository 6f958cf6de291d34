// The offline file: the app's own shell, with its scenes in hand and its address in the fragment.

import { addressOf, parse, serialize } from "../app/address.js";
import { inflate } from "../app/bytes.js";
import { setOutline } from "../app/course.js";
import { clamp, element, part, toggle } from "../app/dom.js";
import { presentToggle } from "../app/header.js";
import { slideAddress } from "../app/lecture.js";
import { loadPlotly } from "../app/plotly.js";
import { Shell } from "../app/shell.js";
import { PackedClient } from "./client.js";

/** @import { Router } from "../app/types.js" */

/** @param {string} id */
const embedded = (id) => part(document, `#${id}`).textContent ?? "";
const { title, slides, outline } = JSON.parse(embedded("lecture"));
const client = new PackedClient(title, slides);

/** @type {Router} */
const router = {
  href: (address) => `#${serialize(address)}`,
  parse: (href) => (href.split("#")[0] === location.href.split("#")[0] ? parse(href.split("#")[1] ?? "") : null),
  write: (address, replace) => history[replace ? "replaceState" : "pushState"]({}, "", router.href(address)),
  setTitle: (title) => Object.assign(document, { title }),
  /** A slide's number alone opens that slide, and anything that the file does not hold opens the first. */
  read() {
    const address = parse(location.hash.slice(1));
    const number = clamp(Math.round(Number(address.page)) || 1, 1, slides.length);
    return client.find(address).packed ? address : slideAddress(addressOf(""), client.talk, number);
  },
};

/** @param {boolean} dark */
function setTheme(dark) {
  document.documentElement.dataset.dark = String(dark);
  shell.view.restyle();
}

const darkToggle = toggle("Dark", matchMedia("(prefers-color-scheme: dark)").matches, setTheme, ".st-key-dark");
const shell = new Shell(client, router, {
  topBar: () => [
    element("span.brand", element("span.logo"), element("span", title)),
    element(".tools", darkToggle, presentToggle(shell)),
  ],
});
const { node } = shell.view;

// A link into the app would lead nowhere, so only its words stay.
new MutationObserver(() => {
  for (const link of node.querySelectorAll('a[href]:not([href^="#"], [href^="http"])'))
    link.replaceWith(...link.childNodes);
}).observe(node, { childList: true, subtree: true });

setOutline(outline);
loadPlotly(URL.createObjectURL(new Blob([await inflate(embedded("plotly"), "gzip")], { type: "text/javascript" })));
await document.fonts.load('1rem "Source Sans"');
addEventListener("popstate", () => shell.open());
shell.open();
document.body.append(element("main", node));
setTheme(Boolean(darkToggle.querySelector(":checked")));
