// Words and symbols that an earlier step explained. Each is a tap away from its meaning.

import { course } from "./course.js";
import { element, html, openDialog } from "./dom.js";

/** @import { Step } from "./types.js" */

/** @param {string} term */
const nameOf = (term) => term.split("|")[0].replaceAll("\\", "");
/** @param {Step[]} steps */
const entries = (steps) =>
  steps.flatMap((step) => Object.entries(step.terms).map(([term, meaning]) => ({ term, meaning, step })));

/** By the step's name. @type {Map<string, { terms: ReturnType<typeof entries>, pattern: RegExp }>} */
const known = new Map();

/** Longer terms first, so that "test error" is not taken for "error". @param {string} name */
function termsFor(name) {
  const place = name.startsWith("/") ? 0 : course.path.indexOf(name);
  const steps = course.path.slice(0, place < 0 ? Infinity : place).map((each) => course.steps[each]);
  const terms = entries(steps).sort((a, b) => nameOf(b.term).length - nameOf(a.term).length);
  const any = terms.map(({ term }) => `(${term.replace(/(?<!\\)\((?!\?)/g, "(?:")})`).join("|");
  return { terms, pattern: new RegExp(`(^|[^\\p{L}\\d])(?:${any || "(?!)"})s?(?![\\p{L}\\d])`, "u") };
}

/** Make the first use of each known term in this node tappable. @type {(node: Node, name: string) => void} */
export function markTerms(node, name) {
  const { terms, pattern } = known.get(name) ?? termsFor(name);
  known.set(name, { terms, pattern });
  const seen = new Set();
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = /** @type {Text} */ (walker.currentNode);
    const found = !text.parentElement?.closest("a, button, math, code, .term") && pattern.exec(text.data);
    if (!found) continue;
    const { term, meaning, step } = terms[found.slice(2).findIndex(Boolean)];
    const word = text.splitText(found.index + found[1].length);
    word.splitText(found[0].length - found[1].length);
    walker.currentNode = word;
    if (seen.has(term)) continue;
    seen.add(term);
    const origin = () => element("p.small", "Explained in ", element("a", { href: `step:${step.name}` }, step.title));
    const explain = () => openDialog(nameOf(term), html("p", meaning), origin());
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault(); // Or the same press would close the dialog.
      explain();
    };
    const mark = element("span.term", {
      role: "button",
      ariaHasPopup: "dialog",
      tabIndex: 0,
      onclick: explain,
      onkeydown,
    });
    word.replaceWith(mark);
    mark.append(word);
  }
}

export const glossary = () =>
  entries(Object.values(course.steps)).map((each) => ({ ...each, name: nameOf(each.term) }));

export function openGlossary() {
  const rows = glossary().map(({ name, meaning, step }) => [
    element("dt", element("a", { href: `step:${step.name}` }, name)),
    html("dd", meaning),
  ]);
  const ask = element("p", "Not here? ", element("a", { href: "step:questions/ask" }, "Ask in your own words"), ".");
  openDialog("Words and symbols", ask, element("dl.glossary", rows));
}
