// The offline file: the app's own shell, with its scenes in hand and its address in the fragment.

import { addressOf, changed, parse, serialize } from "../app/address.js";
import { inflate } from "../app/bytes.js";
import { setOutline } from "../app/course.js";
import { clamp, element, part, toggle } from "../app/dom.js";
import { link, presentToggle } from "../app/header.js";
import { slideAddress } from "../app/lecture.js";
import { sheetOf } from "../app/marks.js";
import { loadPlotly } from "../app/plotly.js";
import { tally } from "../app/points.js";
import { Shell } from "../app/shell.js";
import { record } from "../app/storage.js";
import { PackedClient } from "./client.js";
import { connect } from "./scorm.js";
import "../classroom/title_page.js";

/** @import { Router } from "../app/types.js" */
/** @import { Contents } from "./client.js" */

const NOT_SAVED = "Your course site did not save your last step. Check your connection: the next step sends it again.";
const NO_SITE =
  "No course site answered, so it will get no score. Open this again from your course, or hand in the file.";

/** @param {string} id */
const embedded = (id) => part(document, `#${id}`).textContent ?? "";
/** @type {Contents} */
const contents = JSON.parse(embedded("lecture"));
const client = new PackedClient(contents);
const lecture = client.talk;
setOutline(contents.outline);

const site = contents.isScorm && connect(lecture, () => shell.set({ ...shell.state, notice: NOT_SAVED }));
if (site) record.keepIn(site);
lecture.isReported = Boolean(site);

/** A course site goes on where its student stopped. A file that has been used opens on its title page, with the way on. */
function openingSlide() {
  const sheet = sheetOf(lecture, false).read();
  if (site) return Number(sheet.seen.at(-1) ?? 0);
  return lecture.homework || tally(lecture, sheet).isSeen ? 0 : 1;
}

/** The file holds one lecture, so its addresses need not name it. @param {string} fragment */
const addressIn = (fragment) => changed(parse(fragment), { lecture: lecture.packed });

/** @type {Router} */
const router = {
  href: (address) => `#${serialize(changed(address, { lecture: null }))}`,
  parse: (href) => (href.split("#")[0] === location.href.split("#")[0] ? addressIn(href.split("#")[1] ?? "") : null),
  write: (address, replace) => history[replace ? "replaceState" : "pushState"]({}, "", router.href(address)),
  setTitle: (title) => Object.assign(document, { title }),
  /** A slide's number alone opens that slide. */
  read() {
    const address = addressIn(location.hash.slice(1));
    if (address.frame.slide ? client.find(address).packed : address.page === "course") return address;
    const number = Math.round(Number(address.page));
    return slideAddress(addressOf(""), lecture, number ? clamp(number, 1, lecture.slides.length) : openingSlide());
  },
};

/** @param {boolean} dark */
function setTheme(dark) {
  document.documentElement.dataset.dark = String(dark);
  shell.view.restyle();
}

const darkToggle = toggle("Dark", matchMedia("(prefers-color-scheme: dark)").matches, setTheme, ".st-key-dark");
/** @type {Shell} */
const shell = new Shell(client, router, {
  topBar: () => [
    link(
      shell,
      slideAddress(shell.state.address, lecture, 0),
      ".brand",
      element("span.logo"),
      element("span", lecture.title),
    ),
    element(".tools", darkToggle, presentToggle(shell)),
  ],
});
const { node } = shell.view;

// A link into the app would lead nowhere, so only its words stay.
new MutationObserver(() => {
  for (const link of node.querySelectorAll('a[href]:not([href^="#"], [href^="http"])'))
    link.replaceWith(...link.childNodes);
}).observe(node, { childList: true, subtree: true });

loadPlotly(URL.createObjectURL(new Blob([await inflate(embedded("plotly"), "gzip")], { type: "text/javascript" })));
await document.fonts.load('1rem "Source Sans"');
addEventListener("popstate", () => shell.open());
shell.open();
if (contents.isScorm && !site) shell.view.alert.after(element("p.notice.failure", NO_SITE));
document.body.append(element("main", node));
setTheme(Boolean(darkToggle.querySelector(":checked")));
