// Building the page. A string child is always text; only `html` and `setHtml` take markup, and only the server's.

import { keepingFocus } from "./focus.js";

/**
 * @typedef {Node | string | number | boolean | null | undefined | Child[]} Child
 * @typedef {{ [name: string]: unknown, [listener: `on${string}`]: ((event: any) => unknown) | undefined }} Properties
 */
/**
 * @template {string} S
 * @typedef {S extends `${infer Tag}.${string}` ? ElementOf<Tag> : S extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[S] : HTMLElement} ElementOf
 */

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** Each arrow key's step, across and up. @type {Record<string, number[] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(child: Child) => (Node | string)[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (typeof child === "number") return [String(child)];
  return child && child !== true ? [child] : [];
}

/**
 * element("a.next.primary", { href }, "Next"). The properties may be left out.
 * @template {string} S
 * @param {S} selector
 * @param {Properties | Child} [first]
 * @param {Child[]} children
 */
export function element(selector, first, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes);
  const hasProperties = first?.constructor === Object;
  for (const [name, value] of Object.entries(hasProperties ? first : {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.includes("-") || name === "role") node.setAttribute(name, value);
    else Reflect.set(node, name, value);
  }
  node.append(...nodesOf([!hasProperties && /** @type {Child} */ (first), children]));
  return /** @type {ElementOf<S>} */ (node);
}

/**
 * An element of SVG.
 * @type {(tag: string, attributes: Record<string, string | number>, ...children: Child[]) => SVGElement}
 */
export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  fill(node, children);
  return node;
}

/** @type {(parent: Element, ...children: Child[]) => void} */
export const fill = (parent, ...children) => keepingFocus(parent, () => parent.replaceChildren(...nodesOf(children)));

/** @type {<S extends string>(selector: S, innerHTML: string, properties?: Properties) => ElementOf<S>} */
export const html = (selector, innerHTML, properties) => element(selector, { innerHTML, ...properties });

/** A part that is known to be there. @type {(parent: ParentNode, selector: string) => HTMLElement} */
export const part = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @type {(canvas: HTMLCanvasElement) => CanvasRenderingContext2D} */
export const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {(event: Event, selector: string) => Element | null} */
export const closest = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @type {(label: Child, onclick: () => unknown) => HTMLButtonElement} */
export const button = (label, onclick) => element("button.button", { onclick }, label);

/** @type {typeof button} */
export const primary = (label, onclick) => element("button.button.primary", { onclick }, label);

/**
 * Unlike `disabled`, this lets a button keep the focus. The shell drops its clicks.
 * @type {(button: Element, enabled: boolean) => void}
 */
export function enable(button, enabled) {
  button.ariaDisabled = enabled ? null : "true";
}

/** A button that takes no second press while its work runs. @type {typeof button} */
export function slowButton(label, work) {
  const node = button(label, async () => {
    enable(node, false);
    await work();
    enable(node, true);
  });
  return node;
}

/** @type {(label: string, checked: boolean, set: (on: boolean) => unknown, selector?: string) => HTMLElement} */
export function toggle(label, checked, set, selector = "") {
  const input = element("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => set(input.checked));
  return element(`label.tool${selector}`, input, label);
}

const drawn = new WeakMap();

/**
 * Run `draw` only if the node does not show this already, so that focus and open folds survive.
 * @type {(node: Element, content: unknown, draw: () => unknown) => boolean}
 */
export function whenChanged(node, content, draw) {
  const text = typeof content === "string" ? content : JSON.stringify(content);
  if (drawn.get(node) === text) return false;
  drawn.set(node, text);
  keepingFocus(node, draw);
  return true;
}

/** @type {(node: Element, innerHTML: string) => boolean} */
export const setHtml = (node, innerHTML) => whenChanged(node, innerHTML, () => Object.assign(node, { innerHTML }));

/** @param {string} markup */
export const plainText = (markup) => new DOMParser().parseFromString(markup, "text/html").body.textContent ?? "";

/** @type {(href: URL | string, parent?: ParentNode) => Promise<unknown>} */
export const loadStyles = (href, parent = document.head) =>
  new Promise((onload, onerror) => parent.append(element("link", { rel: "stylesheet", href, onload, onerror })));

/** @type {(name: string, content: Blob | string) => void} */
export function saveFile(name, content) {
  const href = typeof content === "string" ? content : URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A dialog that closes on Escape, on its cross, or on a click outside it.
 * @type {(title: string, ...children: Child[]) => HTMLDialogElement}
 */
export function openDialog(title, ...children) {
  const dialog = element("dialog", { ariaLabel: title });
  const close = element("button.close", { ariaLabel: "Close", onclick: () => dialog.close() }, "×");
  dialog.append(element(".sheet", element("h2", title), close, children));
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  part(document, ".lab").append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * The action, with any refusal shown to the visitor.
 * @type {<A extends unknown[]>(action: (...given: A) => Promise<unknown>) => (...given: A) => Promise<unknown>}
 */
export const explained =
  (action) =>
  (...given) =>
    action(...given).catch((error) => openDialog("That did not work", element("p", messageOf(error))));

/** @type {(label: string, take: (...files: File[]) => Promise<unknown>, multiple?: boolean) => HTMLElement} */
export function filePicker(label, take, multiple = false) {
  const input = element("input", { type: "file", multiple, hidden: true });
  input.addEventListener("change", () => {
    if (input.files?.length) explained(take)(...input.files);
    input.value = "";
  });
  const opener = button(label, () => input.click());
  return element("span.picker", opener, input);
}

/** The listeners of a place where files can be dropped. @param {(...files: File[]) => Promise<unknown>} take */
export const dropping = (take) => ({
  ondragover: (/** @type {DragEvent} */ event) => event.preventDefault(),
  ondrop(/** @type {DragEvent} */ event) {
    event.preventDefault();
    if (event.dataTransfer?.files.length) explained(take)(...event.dataTransfer.files);
  },
});
