// A small course, and a server that answers from a script.

import { setOutline } from "../../assets/app/course.js";

const page = (name, views, core = false) => [
  name,
  { questions: core ? [{}] : [], steps: views.map((view) => ({ name: `${name}/${view}`, core })) },
];

setOutline({
  pages: Object.fromEntries([
    page("", ["puzzle"]),
    page("tree", ["cut", "average"], true),
    page("bagging", ["viewer"], true),
    page("ambiguity", ["point"], true),
    page("playground", ["boundary", "viewer"]),
    page("challenges", ["half_out"]),
    page("course", ["progress"]),
  ]),
  menus: {},
  path: ["tree/cut", "tree/average", "bagging/viewer", "ambiguity/point"],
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
