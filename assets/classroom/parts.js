// What the pages for progress, lectures and homework share.

import { button, element, loadStyles, openDialog, primary, saveFile } from "../app/dom.js";
import { record } from "../app/storage.js";

await loadStyles(new URL("classroom.css", import.meta.url));

/** One byte more than the server accepts, so that it refuses a larger file without being sent all of it. */
export const MOST_BYTES = 500_001;

/** @type {Record<string, string>} */
const WORDS = {
  seen: "Seen",
  done: "Done",
  unfinished: "Not finished",
  open: "Not answered",
  skipped: "Skipped",
  pending: "Guessed, with no result yet",
  right: "Right",
  wrong: "Wrong",
  unclear: "Too close to call",
};

/** @param {string} mark */
export function markSign(mark) {
  const words = WORDS[mark] ?? "Not seen";
  return element("span.sign", { role: "img", ariaLabel: words, title: words, "data-mark": mark });
}

/** @param {string[]} words */
export const fileName = (...words) => (words.join(" ").match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-").slice(0, 80);
/** @type {(name: string, content: unknown) => void} */
export const saveJson = (name, content) => saveFile(`${name}.json`, new Blob([JSON.stringify(content, null, 1)]));
export const exportRecord = () => saveJson("forest-lab-record", record.read());

/** @type {(question: string, consequence: string, label: string, action: () => unknown) => void} */
export function confirmFirst(question, consequence, label, action) {
  const confirm = () => {
    dialog.close();
    action();
  };
  const answers = [primary(label, confirm), button("Cancel", () => dialog.close())];
  const dialog = openDialog(question, element("p", consequence), element(".options", answers));
}

/** @type {(store: { isBlocked: () => boolean }, advice: string) => HTMLElement | false} */
export const blockedNotice = (store, advice) =>
  store.isBlocked() &&
  element(
    "p.notice",
    `This browser does not let Forest Lab store anything, so a reload will lose your work. ${advice}`,
  );
