import assert from "node:assert/strict";
import { test } from "node:test";
import { keyOf, parse, serialize } from "../../assets/app/address.js";
import * as states from "../../assets/app/state.js";
import { sceneOf } from "./fixtures.js";

const MOONS = { dataset: "moons", trees: "100", max_features: "2", x_axis: "1" };
const boundary = (changes, more) =>
  sceneOf("playground/boundary", { ...MOONS, ...changes }, { followsData: ["x_axis"], ...more });
const at = (link, state = states.INITIAL) => states.navigated(state, parse(link));
const settled = states.received(at("playground?present=true"), boundary());

test("an address survives its link, and its key ignores order and frame", () => {
  const address = parse("tree?view=cut&edits=a%26b%3Fc&covered=true");
  assert.deepEqual(address, { page: "tree", settings: { view: "cut", edits: "a&b?c" }, frame: { covered: "true" } });
  assert.deepEqual(parse(serialize(address)), address);
  assert.equal(keyOf(parse("tree?a=1&b=2")), keyOf(parse("tree?b=2&present=true&a=1")));
  assert.notEqual(keyOf(parse("tree?a=1")), keyOf(parse("bagging?a=1")));
});

test("a scene spells its address out, and the frame stays", () => {
  assert.deepEqual(settled.address, {
    page: "playground",
    settings: { view: "boundary", ...MOONS },
    frame: { present: "true" },
  });
  assert.deepEqual([states.isCurrent(settled), states.isBusy(settled)], [true, false]);
});

test("only a bare address on the core path is covered", () => {
  const covers = ["tree", "tree?view=cut", "playground"].map((link) => at(link).address.frame.covered);
  assert.deepEqual(covers, ["true", undefined, undefined]);
});

test("an unknown view or page opens the first step with a notice, which the next move takes away", () => {
  for (const [link, page] of [
    ["playground?view=gone&trees=3", "playground"],
    ["constructor?view=x", ""],
  ]) {
    assert.deepEqual([at(link).address.page, at(link).address.settings], [page, {}]);
    assert.match(at(link).notice, /does not have/);
  }
  const noticed = states.received(at("playground?view=gone"), boundary());
  assert.ok(noticed.notice && !states.moved(noticed, { trees: 3 }).notice);
});

test("a move leaves the old picture in place, as stale, until its scene comes", () => {
  const waiting = states.moved(settled, { trees: 5 });
  assert.deepEqual([waiting.shown, states.isCurrent(waiting), states.isBusy(waiting)], [settled.shown, false, true]);
  assert.ok(!states.isBusy(states.received(waiting, boundary({ trees: "5" }))));
});

test("a failure ends the wait but not the staleness, and asking again clears it", () => {
  const failed = states.failed(states.moved(settled, { trees: 5 }), "No");
  assert.deepEqual([states.isBusy(failed), states.isCurrent(failed)], [false, false]);
  assert.deepEqual([states.reloaded(failed).failure, states.reloaded(failed).address.settings.trees], ["", "5"]);
});

test("an early scene is busy, and current only once it has a picture", () => {
  const waiting = states.moved(settled, { trees: 5 });
  const [words, rough] = [[], [{}]].map((pictures) =>
    states.progressed(waiting, [0.5, ""], boundary({}, { pictures })),
  );
  assert.deepEqual([words, rough].map(states.isCurrent), [false, true]);
  assert.ok(states.isBusy(rough));
});

test("a drag changes no address, and a late scene does not replace its picture", () => {
  const dragging = states.dragged(states.moved(settled, { trees: 5 }), "trees", 9);
  const previewed = states.previewed(dragging, boundary({ trees: "9" }));
  const late = states.received(previewed, boundary({ trees: "5" }));
  assert.deepEqual(
    [late.address.settings.trees, late.shown.scene.link.trees, states.isCurrent(late)],
    ["5", "9", true],
  );
});

test("a value that the data brought down comes back with other data, and a feature's number lapses", () => {
  const clamped = states.received(states.moved(settled, { max_features: 8 }), boundary());
  const { settings } = states.moved(clamped, { dataset: "digits" }).address;
  assert.deepEqual([settings.max_features, settings.x_axis], ["8", undefined]);
  assert.deepEqual(states.navigated(clamped, clamped.address).overrides, {});
});

test("the old step's slider cannot cancel Next", () => {
  const leaving = at("playground?view=viewer", settled);
  assert.equal(states.moved(leaving, { trees: 5 }), leaving);
  assert.equal(states.dragged(leaving, "trees", 5), leaving);
  assert.equal(states.shownAddress(leaving), settled.address);
});

test("only Present and the visitor's own table follow them to another step", () => {
  assert.equal(serialize(states.opening(settled, "tree/cut")), "tree?view=cut&present=true&covered=true");
  const own = states.received(settled, boundary({ dataset: "upload" }, { usesTable: true }));
  assert.equal(states.opening(own, "tree/cut").settings.dataset, "upload");
  assert.equal(states.moved(own, { dataset: "moons" }).usesTable, false);
  assert.equal(states.received(settled, boundary({ dataset: "upload" })).usesTable, false);
});

test("an address is in a lecture only on its slide's step, and a move there is noted", () => {
  const lecture = { packed: "abc", slides: [{ link: "playground?view=boundary" }] };
  const positionAt = (link) => states.positionOf({ ...settled, lecture }, parse(link))?.number;
  const links = [
    "playground?slide=1&lecture=abc",
    "course?lecture=abc",
    "tree?slide=1&lecture=abc",
    "playground?slide=1&lecture=x",
  ];
  assert.deepEqual(links.map(positionAt), [1, 0, undefined, undefined]);
  const onSlide = states.received(at(links[0], { ...settled, lecture }), boundary());
  assert.equal(states.moved(onSlide, { trees: 5 }).address.frame.moved, "true");
});

test("the tabs of one forest hand their settings on, even in a drag, and no other step gets them", () => {
  const tuned = states.dragged(states.moved(settled, { dataset: "digits" }), "trees", 9);
  assert.deepEqual(states.opening(tuned, "playground/viewer").settings, {
    ...states.wanted(tuned).settings,
    view: "viewer",
  });
  assert.deepEqual(states.starting(tuned, "playground/viewer").settings, { view: "viewer" });
  assert.deepEqual(states.opening(tuned, "bagging/viewer").settings, { view: "viewer" });
  assert.deepEqual(states.opening(at("bagging?view=viewer&trees=9"), "bagging/vote").settings, { view: "vote" });
});

test("a challenge is solved by a link unless the visitor has moved something", () => {
  const solved = sceneOf("challenges/half_out", { bootstrap_size: "69" }, { solved: true });
  const linked = states.received(at("challenges?view=half_out&bootstrap_size=69"), solved);
  const reached = states.received(states.moved(linked, { bootstrap_size: 69 }), solved);
  assert.deepEqual([linked, reached, settled].map(states.isSolvedByLink), [true, false, false]);
});
