// What was understood of a file, with a control for every guess, and why a file was refused.

import { menu, segments } from "../app/controls.js";
import { button, element, fill, html } from "../app/dom.js";
import { decide, declareMissing, leaveOut, predict, readWith, typeAs } from "./choices.js";
import { uploadedTable as table } from "./table.js";

/** @import { Child } from "../app/dom.js" */
/** @import { Guesses, Menu, Refusal, Review } from "./table.js" */

const TARGET = "Which column should the forest predict?";

/** @type {(names: string[]) => [string, string][]} */
const capitalised = (names) => names.map((name) => [name, name[0].toUpperCase() + name.slice(1)]);

/**
 * A labelled menu, whose values need not be text.
 * @type {(menu: Menu, set: (value: any) => unknown, blank?: string) => HTMLElement}
 */
function choice({ key, label, value, options }, set, blank = "guessed") {
  const place = options.findIndex(([each]) => each === value);
  /** @type {[string, string][]} */
  const numbered = options.map(([, words], i) => [String(i), words]);
  const [select, show] = menu({ label, options: numbered }, (i) => set(options[Number(i)][0]));
  if (place < 0) select.prepend(element("option", { value: -1, disabled: true }, blank));
  show(String(place));
  return element(`label.control.st-key-${key}`, element("span.label", label), select);
}

/** @type {(key: string, label: string, names: string[], value?: string) => Menu} */
const columnMenu = (key, label, names, value) => ({ key, label, value, options: names.map((name) => [name, name]) });

/** @type {(label: string, names: string[], value: string, set: (value: string) => unknown) => HTMLElement} */
function buttons(label, names, value, set) {
  const [group, show] = segments({ label, options: capitalised(names) }, set);
  show(value);
  return group;
}

/** @type {(guesses: Guesses, ofRefused: boolean) => HTMLElement[]} */
const readingMenus = ({ menus }, ofRefused) =>
  menus.map((each) => choice(each, (value) => table.amend(readWith(each.key, value), ofRefused)));

/** @type {(guesses: Guesses, value: string | undefined, ofRefused: boolean) => HTMLElement} */
function targetMenu({ columns }, value, ofRefused) {
  const names = columns.map(([name]) => name);
  return choice(
    columnMenu("target", TARGET, names, value),
    (name) => table.amend(predict(name), ofRefused),
    "Choose one",
  );
}

/** @param {Review} review */
function leftOut({ leftOut, droppable }) {
  const others = columnMenu(
    "left_out",
    "Columns left out",
    droppable.filter((name) => !leftOut.includes(name)),
  );
  const chips = leftOut.map((name) => {
    const onclick = () => table.amend(leaveOut(name, false));
    return element(
      "button.chip",
      { ariaLabel: `Bring back ${name}`, title: "Bring it back", onclick },
      element("bdi", name),
    );
  });
  return element(
    ".group",
    choice(others, (name) => table.amend(leaveOut(name, true)), "Choose one to drop"),
    element(".options", chips),
  );
}

/** @param {Review} review */
function missingCodes({ codes, choices }) {
  const boxes = codes.map((code) => {
    const words = `${code[1]} in ${code[0]}`;
    const input = element("input", {
      type: "checkbox",
      ariaLabel: words,
      checked: choices.missing.some((each) => String(each) === String(code)),
    });
    input.addEventListener("change", () => table.amend(declareMissing(code, input.checked)));
    return element("label.tool", input, words);
  });
  return (
    boxes.length > 0 &&
    element(".control", element("span.label", "Numbers that stand for no value"), element(".codes", boxes))
  );
}

/** The column whose type is on show. It stays when the form is redrawn. */
let inspected = "";

/** @param {Review} review */
function columnType({ columns }) {
  const [types, holder] = [new Map(columns), element("")];
  const inspect = (/** @type {string} */ name) => {
    inspected = name;
    fill(
      holder,
      buttons("Its type", ["number", "date", "text"], types.get(name) ?? "", (type) => table.amend(typeAs(name, type))),
    );
  };
  inspect(types.has(inspected) ? inspected : columns[0][0]);
  return element(
    ".group",
    choice(columnMenu("column", "Type of the column", [...types.keys()], inspected), inspect),
    holder,
  );
}

/** @type {(review: Review, tools: Child, smallPrint: string) => HTMLElement} */
export function drawReview(review, tools, smallPrint) {
  const { name, shape, target, doubt, task, warnings, changes, credit } = review;
  const confirm = doubt && [element("p", doubt), button("Yes, predict that", () => table.amend(decide({ target })))];
  const tasks = buttons("Task", ["classification", "regression"], task, (chosen) =>
    table.amend(decide({ task: chosen })),
  );
  const items = changes.map((change) => element("li", change));
  const side = [
    element(doubt ? ".group.doubt" : ".group", targetMenu(review, target, false), confirm),
    element(".control", element("span.label", "Task"), tasks),
    leftOut(review),
    missingCodes(review),
    columnType(review),
  ];
  const main = [
    element(".options.file-bar", element("p", element("strong", element("bdi", name)), ` · ${shape}`), tools),
    warnings.map((warning) => element("p.notice.caution", warning)),
    html("", review.preview),
    element(".guesses", readingMenus(review, false)),
    items.length
      ? element("", element("strong", "What was assumed or changed"), element("ul", items))
      : element("p", "Nothing had to be changed."),
    credit && html("p.small", `The sample: ${credit}`),
    element("details.more", element("summary", "Limits and privacy"), html(".small", smallPrint)),
  ];
  return element(".review", element(".column", side), element(".column", main));
}

/**
 * One change may need a second to work, as when another sheet has its header in another row.
 * @param {Refusal} refusal
 */
export function drawRefusal({ name, cause, recipe, repairs }) {
  const { review, saved } = table;
  const isChange = recipe?.isAmended && recipe.file.id === saved.recipe?.file.id;
  const what = isChange ? "That change was not made." : ["“", element("bdi", name), "” was not loaded."];
  const isReadAlike = isChange && review?.menus.every(({ key }) => repairs?.choices[key] === review.choices[key]);
  const menus = repairs &&
    !isReadAlike && [repairs.columns.length > 0 && targetMenu(repairs, undefined, true), readingMenus(repairs, true)];
  return element(
    ".refusal",
    element("p", { role: "alert" }, element("strong", what), ` ${cause}`, review && " Your table stays as it was."),
    element(
      ".guesses",
      menus,
      button("Dismiss", () => table.report("")),
    ),
  );
}
