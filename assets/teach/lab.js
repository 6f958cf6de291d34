// The lab's tasks, with any answers under them.

import { element, fill } from "../app/dom.js";
import { publicRoot } from "../app/host.js";
import "./styled.js";

/** @type {(node: HTMLElement, tasks: { question: string, link: string, answer: string[] }[]) => void} */
export default function draw(node, tasks) {
  const items = tasks.map(({ question, link, answer }, i) => {
    const open = element("a", { href: publicRoot + link, target: "_blank" }, `Open task ${i + 1}`);
    const lines = answer.map((line) => element("p", line));
    return element(
      "li",
      element("span.number", i + 1),
      element("p", `${question} `, open),
      lines.length > 0 && element(".folded", lines),
    );
  });
  fill(node, element("ol.tasks", items));
}
