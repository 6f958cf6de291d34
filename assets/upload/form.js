// The form of /your_data: where a file comes in, and the ways on from it.

import { addressOf } from "../app/address.js";
import { announce } from "../app/announce.js";
import { button, dropping, element, explained, filePicker, fill, html, loadStyles, primary } from "../app/dom.js";
import { link } from "../app/header.js";
import { drawRefusal, drawReview } from "./review.js";
import { uploadedTable as table } from "./table.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { Params } from "../app/types.js" */
/** @import { Review } from "./table.js" */
/**
 * @typedef {object} Form
 * @property {Params | null} usual The settings of the table's forest, if the scene has a table.
 * @property {string} view
 * @property {string[][]} offered The class's tables: a slug and a name.
 * @property {string[][]} promises
 * @property {number} mostBytes
 * @property {string} sample
 * @property {string} smallPrint
 */

await loadStyles(new URL("form.css", import.meta.url));

/** @type {(form: Form, asNewRows?: boolean) => (file: File) => Promise<unknown>} */
const taker =
  ({ mostBytes }, asNewRows = false) =>
  async (file) => {
    const cause = `The file is larger than ${mostBytes / 2 ** 20} MB, the limit. Save fewer rows.`;
    return file.size > mostBytes ? table.report("", { name: file.name, cause }) : table.bring(file, asNewRows);
  };

/**
 * Any ending is welcome, as a file is known by its content.
 * @type {(words: string, take: (file: File) => Promise<unknown>) => HTMLElement}
 */
const dropBox = (words, take) =>
  element(".dropbox", dropping(take), element("p", words), filePicker("Choose a file", take));

/** @param {Form} form */
function invitation(form) {
  const borrow = (/** @type {string} */ id, /** @type {string} */ name) => () =>
    table.load({ file: { id, name }, choices: null });
  const offers = form.offered.map(([id, name]) => primary(`Use the class's ${name}`, borrow(id, name)));
  const cards = form.promises.map(([title, words]) =>
    element(".card", element("strong", title), element("span", words)),
  );
  return element(
    ".invitation",
    dropBox("Drop a CSV, TSV, ARFF or text file here, or a workbook (.xlsx, .xls or .ods)", taker(form)),
    offers.length > 0 && element(".options", offers),
    element(
      ".sample",
      button("No file to hand? Try the penguins", borrow("sample", "The penguins")),
      html(".small", form.sample),
    ),
    element(".cards", cards),
    html(".small", form.smallPrint),
  );
}

/** @type {(shell: Shell, form: Form, review: Review) => HTMLElement} */
function waysOn(shell, { usual }, { firstStep }) {
  const playground = link(shell, addressOf("playground"), ".button", "Open it in the playground");
  // The sliders move with no redraw of the form, so the link takes their values when it is used.
  const update = () => {
    const address = addressOf("playground", { ...usual, ...shell.state.address.settings, view: null });
    playground.setAttribute("href", shell.router.href(address));
  };
  for (const type of ["click", "pointerdown", "focus"]) playground.addEventListener(type, update);
  const lessons = link(
    shell,
    shell.opening(firstStep, { dataset: "upload" }),
    ".button",
    "Take it through the lessons",
  );
  return element(".options", playground, lessons);
}

/** @type {(shell: Shell, form: Form) => HTMLElement | (HTMLElement | false)[]} */
function body(shell, form) {
  const { review } = table;
  if (!form.usual || !review) return invitation(form);
  if (form.view !== "table") {
    return [
      form.view === "new_rows" && dropBox("Drop a file of new rows to predict", taker(form, true)),
      waysOn(shell, form, review),
    ];
  }
  const forget = () => {
    const forgetting = table.forget();
    shell.useTable(false);
    return forgetting;
  };
  const tools = [filePicker("Another file", taker(form)), button("Forget this table", explained(forget))];
  const isFragile = table.saved.recipe?.file.isDurable === false;
  const caveat = "This browser cannot keep a copy of this file, so after a reload you may have to bring it again.";
  return [
    element("", dropping(taker(form)), drawReview(review, tools, form.smallPrint)),
    isFragile && element("p.small", caveat),
  ];
}

/** Those of the form that was last drawn. */
let [listening, shownView] = [new AbortController(), ""];

/** @type {(node: HTMLElement, form: Form, shell: Shell) => void} */
export default function draw(node, form, shell) {
  const [news, main] = [element(".news"), element(".column")];
  const redraw = () => {
    const { status, refusal } = table;
    fill(news, status && element("p.notice", `${status}…`), refusal && drawRefusal(refusal));
    if (status) announce(status);
    if (refusal) news.scrollIntoView({ block: "nearest" });
    if (status && main.firstChild) return;
    // The controls are drawn from the table that stands, so a refused change springs back.
    fill(main, body(shell, form));
  };
  // A refusal is about the step on which it was met.
  if (shownView && shownView !== form.view) table.refusal = null;
  shownView = form.view;
  listening.abort();
  listening = new AbortController();
  table.addEventListener("status", redraw, { signal: listening.signal });
  fill(node, news, main);
  redraw();
}
