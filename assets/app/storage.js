// What this browser keeps, as docs/formats.md describes it.

/** @import { LearnerRecord, Sheet } from "./types.js" */

/** @typedef {Pick<Storage, "getItem" | "setItem">} Area */

/**
 * @template {object} T
 * @param {string} noun
 * @param {T} blank
 * @param {"localStorage" | "sessionStorage"} name
 */
export function createStore(noun, blank, name = "localStorage") {
  const key = `forest-lab ${noun}`;
  const fresh = () => ({ format: key, version: 1, ...structuredClone(blank) });
  /** @type {() => Area} */
  let area = () => globalThis[name];
  /** Where storage is blocked or full, this lasts until the page is closed. @type {T | null} */
  let unsaved = null;
  /** @returns {T} */
  const read = () => {
    try {
      return unsaved ?? { ...fresh(), ...JSON.parse(area().getItem(key) ?? "{}") };
    } catch {
      return fresh();
    }
  };
  /** @param {T} content */
  const write = (content) => {
    try {
      area().setItem(key, JSON.stringify(content));
      unsaved = null;
    } catch {
      unsaved = content;
    }
  };
  return {
    key,
    read,
    /** @param {Area} other */
    keepIn(other) {
      area = () => other;
    },
    /** @param {Partial<T>} content */
    replace: (content) => write({ ...fresh(), ...content }),
    /**
     * Each change starts from what is stored, so that two tabs never undo each other's work.
     * @param {(content: T) => unknown} edit
     */
    change(edit) {
      const content = read();
      edit(content);
      write(content);
    },
    /** @param {Partial<T>} changes */
    update: (changes) => write({ ...read(), ...changes }),
    isBlocked() {
      write(read());
      return unsaved !== null;
    },
  };
}

/** @returns {Sheet} */
export const blankSheet = () => ({ seen: [], answers: {} });
export const record = createStore("record", /** @type {LearnerRecord} */ ({ course: blankSheet(), homework: [] }));
