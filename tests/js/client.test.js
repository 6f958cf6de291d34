import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "../../assets/app/address.js";
import { BoundedCache } from "../../assets/app/cache.js";
import { HttpClient } from "../../assets/app/client.js";
import { put, request } from "../../assets/app/http.js";
import { Prefetcher } from "../../assets/app/prefetch.js";
import { Slider } from "../../assets/app/slider.js";
import { leaveOut, predict, readWith } from "../../assets/upload/choices.js";
import { keepCopies } from "../../assets/upload/copies.js";
import { UploadedTable } from "../../assets/upload/table.js";
import { json, sceneOf, serve } from "./fixtures.js";

const ADDRESS = parse("playground?trees=5&present=true");
const scene = () => json(sceneOf("playground/boundary", { trees: "5", seed: "0" }, { release: "r1" }));
const gone = () => json({ error: "Gone." }, 410);
const review = (version) => json({ version, choices: { target: null, keep: [], drop: [] } });
const untilAborted = ({ signal }) =>
  new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
const newClient = (table = new UploadedTable()) => new HttpClient(table, () => {});

async function withTable(t) {
  const table = new UploadedTable();
  serve(t, json({}), review("v1"));
  await table.bring(new File(["x,y"], "mine.csv"), false);
  return table;
}

test("a scene is asked for by its settings alone, and is then at hand by either spelling", async (t) => {
  const [requests, releases] = [serve(t, scene()), []];
  const client = new HttpClient(new UploadedTable(), (release) => releases.push(release));
  const got = await client.scene(parse("playground?trees=5&present=true&lecture=abc&prefetch=cached&token=x"), {});
  assert.deepEqual([requests[0].path, requests[0].params, releases], ["/api/scene/playground", { trees: "5" }, ["r1"]]);
  assert.equal(client.cached(parse("playground?view=boundary&seed=0&trees=5")), got);
});

test("202 reports its progress and its early scene, and is asked again", async (t) => {
  const [requests, heard] = [
    serve(t, json({ progress: [0.5, "Growing"], scene: { step: "early" } }, 202), scene()),
    [],
  ];
  await newClient().scene(ADDRESS, { onProgress: (...news) => heard.push(news) });
  assert.deepEqual([heard, requests.length], [[[[0.5, "Growing"], { step: "early" }]], 2]);
});

test("an aborted request is no failure of the server, and caches nothing", async (t) => {
  serve(t, untilAborted);
  const [client, controller] = [newClient(), new AbortController()];
  const asking = client.scene(ADDRESS, { signal: controller.signal });
  controller.abort();
  await assert.rejects(asking, { name: "AbortError" });
  assert.equal(client.cached(ADDRESS), undefined);
});

test("each failure has its own words, and none is asked again", async (t) => {
  const page = (status) => new Response("<html>", { status, headers: { "content-type": "text/html" } });
  const cases = [
    [json({ error: "No such page." }, 404), /^No such page/],
    [() => Promise.reject(new TypeError("Failed to fetch")), /cannot be reached/],
    [page(503), /cannot be reached/],
    [page(403), /host refuses what the page sends \(error 403\)/],
    [page(413), /larger than this app's host allows/],
    [page(200), /not ready/],
  ];
  for (const [reply, message] of cases) {
    const requests = serve(t, reply);
    await assert.rejects(put("room/BCDF", {}), { message });
    assert.equal(requests.length, 1);
  }
});

test("only what writes carries Streamlit's token against forgery", async (t) => {
  globalThis.document = { cookie: "a=1; _streamlit_xsrf=2|x; b=3" };
  t.after(() => delete globalThis.document);
  const requests = serve(t, json({}), json({}));
  await put("room/BCDF", {});
  await request("qr");
  assert.deepEqual(
    requests.map(({ headers }) => headers.get("X-Xsrftoken")),
    ["2|x", null],
  );
});

test("a server that has lost the table is sent its file and its choices again, once for all requests", async (t) => {
  const table = await withTable(t);
  serve(t, review("v2"));
  await table.amend(predict("y"));
  const requests = serve(t, gone(), gone(), gone(), json({}), review("v2"), scene(), scene());
  const client = newClient(table);
  await Promise.all([client.scene(ADDRESS, {}), client.scene(ADDRESS, {})]);
  const [, , , file, choices, last] = requests;
  assert.deepEqual(
    [await file.body.text(), JSON.parse(choices.body).choices.target, last.params.table],
    ["x,y", "y", "v2"],
  );
  assert.match(last.params.token, /^[0-9a-f]{32}$/);
});

test("a table that cannot be brought back is named as lost, but one that a full server refuses is kept", async (t) => {
  for (const isFull of [true, false]) {
    const [table, notices] = [await withTable(t), []];
    if (!isFull) await keepCopies([]);
    const requests = serve(t, gone(), gone(), ...(isFull ? [json({ error: "Full." }, 503)] : []), scene());
    await newClient(table).scene(ADDRESS, { onNotice: (notice) => notices.push(notice) });
    assert.match(notices[0], isFull ? /Full/ : /no copy of “mine.csv”/);
    assert.deepEqual([Boolean(table.review), requests.at(-1).params.token], [isFull, undefined]);
  }
});

test("another table empties the cache, and a scene of the old one does not enter it", async (t) => {
  const table = await withTable(t);
  const client = newClient(table);
  let answer;
  const slow = new Promise((resolve) => {
    answer = resolve;
  });
  serve(t, scene(), () => slow, review("v2"));
  await client.scene(ADDRESS, {});
  const late = client.scene(ADDRESS, {});
  await table.amend(predict("y"));
  answer(scene());
  await late;
  assert.equal(client.cached(ADDRESS), undefined);
});

test("quick changes all count, and a refused one leaves the table as it was", async (t) => {
  const table = await withTable(t);
  const requests = serve(t, untilAborted, json({ error: "One class." }, 422));
  table.amend(leaveOut("id", true));
  await new Promise(setImmediate);
  await table.amend(predict("y"));
  assert.deepEqual(JSON.parse(requests[1].body).choices, { keep: [], drop: ["id"], target: "y", task: null });
  assert.deepEqual([table.refusal.cause, table.review.version], ["One class.", "v1"]);
});

test("an upload that is cut off says so", async (t) => {
  const table = await withTable(t);
  serve(t, () => Promise.reject(new TypeError("Failed to fetch")));
  await table.bring(new File(["a,b"], "other.csv"), false);
  assert.deepEqual([table.refusal.name, table.review.version], ["other.csv", "v1"]);
  assert.match(table.refusal.cause, /interrupted/);
});

test("another sheet starts with fresh choices, and another header with fresh types", () => {
  const choices = { target: "y", types: [["x", "text"]] };
  assert.deepEqual(readWith("sheet", "second")(choices), { sheet: "second" });
  assert.deepEqual(readWith("header", 2)(choices), { target: "y", types: [], header: 2 });
  assert.deepEqual(readWith("decimal", ",")(choices).types, choices.types);
});

// A slider's methods, without its elements.
const slider = Object.assign(Object.create(Slider.prototype), {
  widget: { key: "trees", low: 1, high: 32, step: 1, stops: [1, 2, 4, 8, 16, 32] },
  value: 7,
});

/** Fetches the slider's stops from a server that answers with `sceneFor(effort)`, and returns what was asked of it. */
async function stopsFrom(sceneFor) {
  const [scenes, fetched] = [new Map(), []];
  const client = {
    cached: ({ settings }, orDraft) => [scenes.get(settings.trees)].find((scene) => orDraft || !scene?.isDraft),
    prefetch: async ({ settings }, _, effort) => {
      fetched.push(`${effort} ${settings.trees}`);
      scenes.set(settings.trees, sceneFor(effort));
    },
  };
  const ignore = () => {};
  await new Prefetcher(client, ignore, ignore).fetchStops(ADDRESS, slider, true);
  return fetched;
}

test("stops come nearest first, until they have used their share of the network", async () => {
  assert.deepEqual(await stopsFrom(() => ({ bytes: 250_000 })), ["draft 8", "draft 4", "draft 2", "draft 1"]);
});

test("every stop's quick pictures come before any slow one", async () => {
  const fetched = await stopsFrom((effort) => ({ isDraft: effort === "draft" }));
  const order = [8, 4, 2, 1, 16, 32];
  assert.deepEqual(fetched, [...order.map((stop) => `draft ${stop}`), ...order.map((stop) => `whole ${stop}`)]);
});

test("a draft serves a drag, and never stands in for the finished scene", async (t) => {
  const client = new HttpClient(await withTable(t), () => {});
  serve(t, json(sceneOf("playground/boundary", { trees: "5" }, { isDraft: true })), scene());
  await client.prefetch(ADDRESS, new AbortController().signal, "draft");
  assert.deepEqual([client.cached(ADDRESS), client.cached(ADDRESS, true).isDraft], [undefined, true]);
  const whole = await client.prefetch(ADDRESS, new AbortController().signal, "whole");
  assert.deepEqual([client.cached(ADDRESS), client.cached(ADDRESS, true)], [whole, whole]);
});

test("a cache keeps to its bytes, and forgets the least recently used", () => {
  const cache = new BoundedCache(10);
  for (const key of "abb") cache.put(key, { bytes: 4 });
  cache.get("a");
  cache.put("c", { bytes: 4 });
  assert.deepEqual([[...cache.entries.keys()], cache.bytes], [["a", "c"], 8]);
});
