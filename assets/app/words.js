// A chart in words, in the chart's own place: what it shows, and then its table or, for a tree, a nested list.

import { element, fill, whenChanged } from "./dom.js";

/** @import { Branch, Chart, Table } from "./types.js" */

/** @type {(branches: Branch[]) => HTMLElement} */
const list = (branches) =>
  element(
    "ul",
    branches.map(([text, children]) => element("li", text, children.length > 0 && list(children))),
  );

/** @param {Table} table */
function table({ columns, rows, total }) {
  const headings = columns.map((name) => element("th", { scope: "col" }, name));
  const lines = rows.map(([name, ...cells]) =>
    element(
      "tr",
      element("th", { scope: "row" }, name),
      cells.map((cell) => element("td", cell)),
    ),
  );
  const sample = `${rows.length} of its ${total.toLocaleString("en")} rows, evenly spread.`;
  return element(
    "table",
    rows.length < total && element("caption", sample),
    element("thead", element("tr", headings)),
    element("tbody", lines),
  );
}

export class ChartWords {
  opener = element("button.opener", { ariaExpanded: "false", onclick: () => this.toggle() });
  node = element(".in-words", { role: "region", tabIndex: 0, hidden: true });
  /** @type {Chart | null} */
  chart = null;

  toggle() {
    this.opener.ariaExpanded = String(this.node.hidden);
    this.node.hidden = !this.node.hidden;
    if (this.chart) this.draw(this.chart);
  }

  /** @param {Chart} chart */
  draw(chart) {
    this.chart = chart;
    const { name, alt, numbers } = chart;
    const kind = Array.isArray(numbers) ? "List" : "Table";
    whenChanged(this.opener, kind + name, () => {
      this.node.ariaLabel = `${kind}: ${name}`;
      const title = `Read this as a ${kind.toLowerCase()}`;
      Object.assign(this.opener, { ariaLabel: kind, ariaDescription: name, title });
      fill(this.opener, element("span", kind));
    });
    if (this.node.hidden) return;
    whenChanged(this.node, [alt, numbers], () =>
      fill(this.node, element("p", alt), Array.isArray(numbers) ? list(numbers) : numbers && table(numbers)),
    );
  }
}
