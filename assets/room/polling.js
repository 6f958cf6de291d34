// A conversation with the room. Not every host can push to a browser, so each one keeps asking.

import { element, messageOf } from "../app/dom.js";
import { hasStatus, put } from "../app/http.js";

/** @typedef {(message: object) => Promise<unknown>} Say */

/** A request that a sleeping phone left open may never end. */
const TIMEOUT_MS = 15_000;
const READING_MS = 4000;

/**
 * Not `isConnected`: a rerun of Streamlit takes the whole page out of the document for a moment.
 * @param {Element} root
 */
export const isOnShow = (root) => Boolean(root.closest(".lab"));

/**
 * Send `first`, and then ask for news every so often, for as long as `root` is on show.
 * Returns `say`, which sends a message, and a notice that shows any refusal.
 * @template News
 * @param {HTMLElement} root
 * @param {{ code: string, sender: () => object, first?: object, everyMs: number, onNews: (news: News) => void, onRefusal?: (message: string) => void }} options
 */
export function converse(root, { code, sender, first = {}, everyMs, onNews, onRefusal }) {
  const notice = element("p.notice.trouble", { role: "alert" });
  /** Messages go one at a time, so that older news never replaces newer. */
  let last = Promise.resolve();

  /** @param {object} message */
  async function send(message) {
    if (!isOnShow(root)) return;
    try {
      // Putting a question may wait for its experiment.
      const signal = Object.values(message).includes("put") ? undefined : AbortSignal.timeout(TIMEOUT_MS);
      const news = await put(`room/${code}`, { ...sender(), ...message }, { signal });
      notice.textContent = "";
      if (news && isOnShow(root)) onNews(news);
    } catch (error) {
      const isSilent = hasStatus(error, 0, 502, 504) || error instanceof DOMException;
      const advice = Object.keys(message).length ? "Try that again." : "Still trying…";
      notice.textContent = isSilent ? `No answer from the room. ${advice}` : messageOf(error);
      if (isOnShow(root))
        onRefusal?.(isSilent ? "The server cannot be reached. Check your connection." : messageOf(error));
    }
  }

  /** @type {Say} */
  function say(message) {
    last = last.then(() => send(message));
    return last;
  }

  async function keepAsking() {
    await say(first);
    while (isOnShow(root)) {
      await new Promise((done) => setTimeout(done, notice.textContent ? READING_MS : everyMs));
      // A hidden page asks for nothing, and catches up when it is back.
      if (document.hidden)
        await new Promise((back) => document.addEventListener("visibilitychange", back, { once: true }));
      await say({});
    }
  }

  keepAsking();
  return { say, notice };
}
