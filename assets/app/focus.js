// Where the keyboard's focus goes when the page changes under it.

/** Give the focus to a part of the page that need not be a control. @param {HTMLElement} node */
export function focus(node) {
  if (node.tabIndex < 0) node.tabIndex = -1;
  node.focus({ preventScroll: true });
}

/** @param {Element} node */
export const isVisible = (node) => node.getClientRects().length > 0;

/** @param {Element} control */
const nameOf = (control) => control.ariaLabel ?? (control.closest("label") ?? control).textContent;

/**
 * If the change takes away the control that has the focus, the one of the same name gets it, or else what held it.
 * @type {(parent: Element, change: () => unknown) => void}
 */
export function keepingFocus(parent, change) {
  const before = document.activeElement;
  if (!before || !parent.contains(before)) return void change();
  const holders = [];
  for (let node = before.parentElement; node; node = node.parentElement) holders.push(node);
  change();
  if (document.activeElement && document.activeElement !== document.body && isVisible(document.activeElement)) return;
  const twins = [...parent.querySelectorAll(before.localName)].filter((each) => nameOf(each) === nameOf(before));
  const heir = [...twins, ...holders].find(isVisible);
  if (heir instanceof HTMLElement) focus(heir);
}

/**
 * Make a row of links one stop of the Tab key, within which the arrow keys move.
 * @param {HTMLElement} row
 */
export function oneTabStop(row) {
  const links = [...row.querySelectorAll("a")];
  const first = links.find((link) => link.ariaCurrent) ?? links[0];
  for (const link of links) link.tabIndex = link === first ? 0 : -1;
  row.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    links[links.indexOf(/** @type {HTMLAnchorElement} */ (event.target)) + step]?.focus();
  });
  return row;
}
