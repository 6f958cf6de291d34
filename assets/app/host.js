// The address bar, and what is around the app: Streamlit, and on Community Cloud a page that frames it.

import { parse, serialize } from "./address.js";

/** @import { Address, Router } from "./types.js" */

const root = new URL(".", location.href).href;
/** Community Cloud serves the app under a path of its own, which other people should not be given. */
export const publicRoot = root.replace("/~/+/", "/");
export const isOnCloud = root !== publicRoot;

/** @param {Address} address */
export const publicUrl = (address) => publicRoot + serialize(address);

/** The frame's page follows these messages, which Streamlit sends only when it reruns. @param {object} message */
const tellHost = (message) => isOnCloud && parent.postMessage({ stCommVersion: 1, ...message }, location.origin);

/** @implements {Router} */
export class PathRouter {
  href = publicUrl;
  /** The page that the host was last told of. @type {string | null} */
  page = null;
  title = "";

  read() {
    return parse(location.href.slice(root.length).split("#")[0]);
  }

  /** @param {string} href */
  parse(href) {
    const base = [root, publicRoot].find((each) => href.startsWith(each));
    return base ? parse(href.slice(base.length)) : null;
  }

  /**
   * A rerun puts back the page that Streamlit last knew, in the address, the title and the host.
   * @param {Address} address
   */
  restore(address) {
    this.page = null;
    this.write(address, true);
    this.setTitle(this.title);
  }

  /** @param {string} title */
  setTitle(title) {
    document.title = this.title = title;
    tellHost({ type: "SET_PAGE_TITLE", title });
  }

  /** @type {Router["write"]} */
  write(address, replace) {
    const href = root + serialize(address);
    if (href !== location.href) history[replace ? "replaceState" : "pushState"]({}, "", href);
    if (address.page !== this.page) {
      this.page = address.page;
      tellHost({ type: "SET_CURRENT_PAGE_NAME", currentPageName: address.page, currentPageScriptHash: "" });
    }
    tellHost({ type: "SET_QUERY_PARAM", queryParams: location.search });
    // Keys go to the outer page until the frame has the focus. Another site's page keeps it, except for a talk.
    const isWholePage = isOnCloud && parent === top;
    if ((isWholePage || address.frame.present) && !address.frame.only && !document.hasFocus()) window.focus();
  }
}

/**
 * Back and Forward. If Streamlit has begun to listen first, it reruns and mounts the page again, at a cost in time
 * alone.
 * @param {() => void} listener
 */
export function onHistory(listener) {
  const intercept = (/** @type {Event} */ event) => {
    event.stopImmediatePropagation();
    listener();
  };
  addEventListener("popstate", intercept, { capture: true });
}

/** Streamlit scrolls a box, and not the document. Its menu is outside that box, and the keys do not find it at first. */
export function scrollLikeAPage() {
  const box = () => /** @type {HTMLElement | null} */ (document.querySelector(".stMain"));
  const onScroll = () => document.body.classList.toggle("scrolled", Number(box()?.scrollTop) > 8);
  addEventListener("scroll", onScroll, { capture: true, passive: true });
  addEventListener("keydown", ({ key, target }) => {
    const scrolls = /^(Page\w+|Arrow(Up|Down)|Home|End| )$/.test(key);
    if (scrolls && target === document.body) box()?.focus({ preventScroll: true });
  });
}

/** The network is back, or Streamlit has found the server again. @param {() => void} listener */
export function onReconnect(listener) {
  addEventListener("online", listener);
  const observer = new MutationObserver(() => {
    if (document.querySelector('[data-test-connection-state="CONNECTED"]')) listener();
  });
  observer.observe(document.body, { subtree: true, attributeFilter: ["data-test-connection-state"] });
}
