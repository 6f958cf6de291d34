// The projector's forest: the trees as they arrive, and then what they did together.

import { counted, element, html, shape } from "../app/dom.js";
import { boxes, map, marks, treeText, truth, vote } from "./maps.js";
import { unpacked } from "./tree.js";
import { errorRates, percent } from "./words.js";

/** @import { Child } from "../app/dom.js" */
/** @import { Room, Score, Tree } from "./types.js" */

/** With more tiles than this, a name would be too small to read. */
const MOST_NAMED = 60;

/** @param {Room} room */
function treeCount({ trees }) {
  const simulated = trees.filter((tree) => tree.simulated).length;
  return counted(trees.length, "tree") + (simulated ? `, ${simulated} of them simulated` : "");
}

/** @type {(room: Room, ...more: Child[]) => SVGElement} */
export function voteMap({ trees, rows }, ...more) {
  const forest = trees.map(({ leaves }) => unpacked(leaves));
  return map(`The vote of the trees. ${treeText(...forest)}`, vote(forest), more, marks(rows));
}

/** @type {(tree: Tree, label?: string) => HTMLElement} */
export function tile({ name, simulated, leaves, error }, label = name) {
  const tree = unpacked(leaves);
  const picture = map(`${name}'s tree. ${treeText(tree)}`, boxes(tree));
  return element(
    simulated ? ".tile.simulated" : ".tile",
    { title: name },
    picture,
    element("strong", percent(error)),
    element("span", label),
  );
}

/** @type {() => (room: Room) => HTMLElement} */
export function growing() {
  const [count, grove, together] = [element("p.soft"), element(".grove"), element(".together")];
  const node = element(
    ".growing",
    element(".arrivals", element("h2", "A sample each, a tree each"), count, grove),
    together,
  );
  const tiles = new Map();
  return (room) => {
    const { trees, score } = room;
    const names = new Set(trees.map(({ name }) => name));
    for (const [name, each] of tiles) if (!names.has(name)) tiles.delete(name) && each.remove();
    for (const tree of trees) if (!tiles.has(tree.name)) tiles.set(tree.name, grove.appendChild(tile(tree)));

    const expected = room.phones + room.simulated;
    const awaited = expected - trees.length;
    const columns = Math.max(4, Math.ceil(Math.sqrt(expected * 1.6)));
    grove.style.cssText = `--columns: ${columns}; --rows: ${Math.max(2, Math.ceil(expected / columns))}`;
    grove.classList.toggle("crowded", expected > MOST_NAMED);
    count.textContent = score
      ? `${treeCount(room)}${awaited ? `; ${awaited} to come` : ""}. Errors are on ${counted(score.testRows, "new row")}.`
      : "Cut your sample on your phone, and send your tree here.";
    together.replaceChildren(voteMap(room), element(".figures", score && errorRates(score)));
    return node;
  };
}

/**
 * A dot for each tree's error rate, piled up where they meet, with the average and the vote.
 * @type {(trees: Tree[], score: Score) => SVGElement}
 */
function errorLine(trees, score) {
  const [width, floor] = [600, 78];
  const top = Math.max(0.3, Math.ceil(10 * Math.max(score.vote, ...trees.map(({ error }) => error))) / 10);
  /** @param {number} error */
  const x = (error) => 14 + ((width - 32) * error) / top;
  const piles = Map.groupBy(trees, ({ error }) => Math.round(x(error) / 6));
  const rise = Math.min(11, 44 / Math.max(...[...piles.values()].map((pile) => pile.length)));
  const dots = [...piles.values()].flatMap((pile) =>
    pile.map(({ error }, i) => shape("circle", { cx: x(error), cy: floor - 7 - i * rise, r: 5 })),
  );
  const ticks = Array.from({ length: Math.round(10 * top) + 1 }, (_, i) =>
    shape("text", { class: "tick", x: x(i / 10), y: floor + 17 }, `${10 * i}%`),
  );
  // The two labels face away from each other, so they never meet.
  /** @type {(kind: string, name: string, error: number, isLeft: boolean) => SVGElement} */
  const flag = (kind, name, error, isLeft) =>
    shape(
      "g",
      { class: kind },
      shape("path", { d: `M${x(error)} 4V${floor}` }),
      shape(
        "text",
        { x: x(error) + (isLeft ? -7 : 7), y: 20, "text-anchor": isLeft ? "end" : "start" },
        `${name} ${percent(error)}`,
      ),
    );
  const won = score.vote <= score.average;
  return shape(
    "svg",
    {
      class: "errors",
      viewBox: `0 0 ${width} ${floor + 22}`,
      role: "img",
      "aria-label": `A dot for each tree, along a scale. The vote is wrong on ${percent(score.vote)}, and the average tree on ${percent(score.average)}.`,
    },
    shape("path", { class: "axis", d: `M0 ${floor}H${width}` }),
    ticks,
    dots,
    flag("of-trees", "average tree", score.average, !won),
    flag("of-forest", "vote", score.vote, won),
  );
}

/** @param {Score} score */
function identity({ terms: [mean, ambiguity, error] }) {
  /** @type {(kind: string, size: string) => HTMLElement} */
  const part = (kind, size) => element(`span.${kind}`, { style: `flex-grow: ${1000 * Number(size)}` });
  return element(
    "section",
    html(
      "h3",
      `<span class="of-forest">E ${error}</span> = <span class="of-trees">Ē ${mean}</span> − <span class="of-ambiguity">A ${ambiguity}</span>`,
    ),
    element(".parts", { ariaHidden: "true" }, part("of-forest", error), part("of-ambiguity", ambiguity)),
    element(
      "p.soft",
      "These are squared errors, with Blue (circles) as 0 and Orange (triangles) as 1. Ē is the average tree's, E is that of the trees' mean answer, and A is their disagreement. E is not the vote's error rate.",
    ),
  );
}

/** @param {Room} room */
export function result(room) {
  const { score } = room;
  if (!score)
    return element(
      ".waiting",
      element("h2", "There are no trees yet"),
      element("p", "Go back to Grow, and send some."),
    );
  return element(
    ".outcome",
    element(
      ".findings",
      element("h2", score.verdict),
      element(
        "section",
        element("p.soft", `Wrong on ${counted(score.testRows, "new row")}. Each dot is a tree.`),
        errorLine(room.trees, score),
      ),
      score.meaning && element("p.verdict", score.meaning),
      identity(score),
      element(
        "section",
        element("h3", element("span.of-bag", percent(score.leftOut)), " of the rows were out of the average bag"),
        element("p.soft", score.outOfBag),
      ),
    ),
    element(
      ".together",
      voteMap(room, truth()),
      element("p.soft", `The vote of ${treeCount(room)}. The true boundary is dashed.`),
    ),
  );
}
