// In a SCORM 1.2 package, the course site keeps the record in place of the browser, and is told the score.

import { tally } from "../app/points.js";
import { blankSheet } from "../app/storage.js";
import * as suspendData from "./suspend_data.js";

/** @import { Area } from "../app/storage.js" */
/** @import { Lecture, Sheet } from "../app/types.js" */
/** @typedef {Record<`LMS${"Initialize" | "GetValue" | "SetValue" | "Commit" | "Finish"}`, (...texts: string[]) => unknown>} Api */

/** @param {unknown} reply */
const isTrue = (reply) => String(reply) === "true";

/** @type {(frame: Window | null | undefined) => Window[]} */
const framesUpFrom = (frame) => (frame ? [frame, ...framesUpFrom(frame === frame.parent ? null : frame.parent)] : []);

/** The site puts its API in a frame above this one, or above the window that opened it. @returns {Api | undefined} */
function findApi() {
  const apis = [window, top?.opener].flatMap(framesUpFrom).map((frame) => {
    try {
      return Reflect.get(frame, "API");
    } catch {
      return undefined; // It is of another origin.
    }
  });
  return apis.find(Boolean);
}

/** With no questions, the score is for getting to the end. @type {(lecture: Lecture, sheet: Sheet) => Record<string, string>} */
function report(lecture, sheet) {
  const { points, outOf, isDone } = tally(lecture, sheet);
  return {
    "cmi.suspend_data": suspendData.serialize(lecture, sheet),
    "cmi.core.lesson_location": sheet.seen.at(-1) ?? "",
    "cmi.core.score.min": "0",
    "cmi.core.score.max": "100",
    "cmi.core.score.raw": String(Math.round(1e4 * (outOf ? points / outOf : Number(isDone))) / 100),
    "cmi.core.lesson_status": isDone ? "completed" : "incomplete",
  };
}

/** As HH:MM:SS. */
function sessionTime() {
  const seconds = performance.now() / 1000;
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

/**
 * Start a session, and return a stand-in for localStorage, or null if no site answers. Each change is committed as it
 * is made, since a page that is closing may not get a request out.
 * @type {(lecture: Lecture, onRefusal: () => void) => Area | null}
 */
export function connect(lecture, onRefusal) {
  const api = findApi();
  if (!api || !isTrue(api.LMSInitialize(""))) return null;
  const sheet = suspendData.parse(lecture, String(api.LMSGetValue("cmi.suspend_data")));
  const work = { lecture: lecture.packed, title: lecture.title, name: "", ...sheet };
  let stored = JSON.stringify({ course: blankSheet(), homework: [work] });

  // A site may drop the data of a student who leaves without this, and takes a missing status for "completed".
  api.LMSSetValue("cmi.core.exit", "suspend");
  if (!sheet.seen.length) api.LMSSetValue("cmi.core.lesson_status", "incomplete");
  addEventListener("pagehide", () => {
    api.LMSSetValue("cmi.core.session_time", sessionTime());
    api.LMSFinish("");
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  let isDue = false;
  const commit = () => {
    isDue = false;
    const values = Object.entries(report(lecture, JSON.parse(stored).homework[0]));
    const replies = [...values.map(([name, value]) => api.LMSSetValue(name, value)), api.LMSCommit("")];
    if (!replies.every(isTrue)) onRefusal();
  };
  return {
    getItem: () => stored,
    setItem(_, record) {
      stored = record;
      // A slide writes several times as it opens, and a commit holds the page until the site replies.
      if (!isDue) queueMicrotask(commit);
      isDue = true;
    },
  };
}
