// A small course, and a server that answers from a script.

import { setOutline } from "../../assets/app/course.js";

const page = (name, views, guided = false) => [
  name,
  { sharesSettings: name === "playground", steps: views.map((view) => ({ name: `${name}/${view}`, guided })) },
];

setOutline({
  pages: Object.fromEntries([
    page("", ["puzzle"]),
    page("tree", ["cut", "check", "average", "prune"], true),
    page("bagging", ["viewer", "vote"], true),
    page("ambiguity", ["point"], true),
    page("beyond", ["enough", "margins"], true),
    page("playground", ["boundary", "viewer"]),
    page("challenges", ["half_out"]),
    page("questions", ["ask"]),
    page("course", ["progress"]),
  ]),
  menus: {},
  lessons: ["tree", "bagging", "ambiguity", "beyond"],
  parts: [{ steps: ["tree/cut", "tree/check"] }, { steps: ["tree/average", "bagging/viewer", "ambiguity/point"] }],
  endings: { tree: {}, bagging: {}, ambiguity: {} },
});

export const sceneOf = (step, link, more) => ({
  step,
  link,
  pictures: [{}],
  followsData: [],
  usesTable: false,
  ...more,
});

export const json = (content, status = 200) => Response.json(content, { status });

/** Each request gets the next reply. Returns the requests, which fill in as they are made. */
export function serve(t, ...replies) {
  const requests = [];
  t.mock.method(globalThis, "fetch", async (url, options = {}) => {
    const { pathname, searchParams } = new URL(url, "http://app/");
    requests.push({ ...options, path: pathname, params: Object.fromEntries(searchParams) });
    const reply = replies.shift();
    return typeof reply === "function" ? reply(options) : reply;
  });
  return requests;
}
