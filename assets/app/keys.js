// Which key presses turn the page, and which belong to a control or to the browser.

/** A presenter's clicker sends these. @type {Record<string, "previous" | "next" | undefined>} */
export const CLICKER = { ArrowRight: "next", PageDown: "next", ArrowLeft: "previous", PageUp: "previous" };

/** These keep their keys, however they got the focus. */
const TYPED = "input:not([type=checkbox]), textarea, dialog";
/** In a talk, these keep them only if the keyboard went there. A slider and the dots have no use for the page keys. */
const STEERED = "select, [role=application], [role=listbox], [role=region]";
const STEERED_BY_ARROWS = "[role=slider], .dots";

/**
 * In a talk a clicker always goes on, whatever the mouse has touched. A reader's page keys scroll, and their arrows turn
 * the page only from outside any control.
 * @type {(isTalk: () => boolean, turn: (way: "previous" | "next") => boolean) => void}
 */
export function onPageTurn(isTalk, turn) {
  /** What had the focus when a pointer was last lifted. @type {Element | null} */
  let touched = null;
  const rememberFocus = () => {
    touched = document.activeElement;
  };
  addEventListener("pointerup", rememberFocus, { capture: true });

  /** @param {KeyboardEvent} event */
  function isFree(event) {
    // The path goes into the viewer's shadow tree, where the event's target does not.
    const path = event.composedPath().filter((node) => node instanceof Element);
    const isIn = (/** @type {string} */ selector) => path.some((node) => node.matches(selector));
    const isArrow = event.key.startsWith("Arrow");
    if (isIn(TYPED)) return false;
    if (isTalk()) return event.target === touched || !(isIn(STEERED) || (isArrow && isIn(STEERED_BY_ARROWS)));
    return isArrow && !isIn(`${STEERED}, ${STEERED_BY_ARROWS}, .stage :is(a, button, input, summary, .term), .viewer`);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key === "Tab") touched = null;
    const way = CLICKER[event.key];
    if (!way || event.altKey || event.metaKey || event.ctrlKey || event.shiftKey) return;
    if (!isFree(event) || !turn(way)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("keydown", onKey, { capture: true });
}
