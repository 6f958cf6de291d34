// The teacher drops in the hand-ins, and gets one table, the questions most often missed, and a CSV.

import { toBase64 } from "../app/bytes.js";
import { button, counted, dropping, element, filePicker, fill, primary, saveFile } from "../app/dom.js";
import { put } from "../app/http.js";
import { RULE } from "../app/points.js";
import { fileName, MOST_BYTES, markSign } from "./parts.js";

/** @import { Child } from "../app/dom.js" */
/**
 * @typedef {{ label: string, question: string, wrong: number, unanswered: number, commonest: string }} Missed
 * @typedef {{ title: string, slides: number, questions: string[][], rows: Record<string, string>[], missed: Missed[], csv: string }} Book
 * @typedef {{ files: string[][], leftOut: string[][], book: Book | null }} Pile
 */

const MOST_MEGABYTES = 20;
const MISSED_SHOWN = 5;

/** @type {Pile} */
const EMPTY = { files: [], leftOut: [], book: null };
/** The pile outlasts a visit to another page, but not a reload. */
let pile = EMPTY;

/** @param {File} file */
async function named(file) {
  const content = await toBase64(file.slice(0, MOST_BYTES)).catch(() => {
    throw new Error(`“${file.name}” could not be read. If it is a folder, choose the files inside it.`);
  });
  return [file.name, content];
}

/** @param {File[]} chosen */
async function add(chosen) {
  const sizes = [
    ...chosen.map(({ size }) => Math.min(size, MOST_BYTES)),
    ...pile.files.map(([, text]) => 0.75 * text.length),
  ];
  if (sizes.reduce((sum, size) => sum + size, 0) > 1e6 * MOST_MEGABYTES) {
    throw new Error(`These files come to more than ${MOST_MEGABYTES} MB. A hand-in is a few KB.`);
  }
  const files = [...pile.files, ...(await Promise.all(chosen.map(named)))];
  pile = { files, ...(await put("hand_ins", { files })) };
}

/** @type {(selector: string, headings: Child[], rows: Child[][]) => HTMLElement} */
function table(selector, headings, rows) {
  const lines = [headings, ...rows].map((cells, i) =>
    element(
      "tr",
      cells.map((cell) => element(i ? "td" : "th", cell)),
    ),
  );
  return element(`.table${selector}`, element("table", lines));
}

/** @param {Book} book */
function results({ title, slides, questions, rows, missed, csv }) {
  const students = table(
    ".students",
    ["Name", "Points", "Slides seen", ...questions.map(([key, label]) => element("abbr", { title: label }, key))],
    rows.map((row) => [
      row.Name,
      `${row.Right} of ${row["Out of"]}`,
      `${row["Slides seen"]} of ${slides}`,
      ...questions.map(([, label]) => markSign(row[label])),
    ]),
  );
  const hardest = table(
    ".missed",
    ["Question", "Wrong", "Not answered", "Commonest wrong answer"],
    missed
      .slice(0, MISSED_SHOWN)
      .map((each) => [
        [element("strong", each.label), " ", each.question],
        each.wrong,
        each.unanswered,
        each.commonest,
      ]),
  );
  const download = primary("Download the CSV", () => saveFile(`${fileName("marks", title)}.csv`, new Blob([csv])));
  return [
    element(".options", element("h3", `${title}: ${counted(rows.length, "student")}`), download),
    students,
    element(
      "p.small",
      `${RULE} Each column is a slide's question, and 5.2 is the second closing question on slide 5. A guess is marked ~ if the student's experiment could not tell, and ? if they left before it ended.`,
    ),
    missed.length > 0 && [element("h3", "Most often missed"), hardest],
  ];
}

/** @param {HTMLElement} node */
export default function draw(node) {
  const take = (/** @type {File[]} */ ...files) => add(files).then(() => draw(node));
  const clear = () => {
    pile = EMPTY;
    draw(node);
  };
  const hasFiles = pile.files.length > 0;
  const leftOut = pile.leftOut.map(([name, reason]) => element("li", element("strong", name), `: ${reason}`));
  const page = element(
    ".classroom",
    dropping(take),
    element(
      ".drop.options",
      `Drop ${hasFiles ? "more" : "all the"} hand-ins here, or`,
      filePicker("Choose files", take, true),
      hasFiles && button("Start again", clear),
    ),
    leftOut.length > 0 &&
      element(
        ".notice.left-out",
        element("strong", `${counted(leftOut.length, "file")} left out`),
        element("ul", leftOut),
      ),
    pile.book && results(pile.book),
  );
  fill(node, page);
}
