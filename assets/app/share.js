// Taking a view away: its link, a QR code for the room, a frame for another site, and its charts.

import { addressOfStep, serialize } from "./address.js";
import { inWords } from "./controls.js";
import { course } from "./course.js";
import { button, element, enable, explained, fill, messageOf, openDialog, saveFile } from "./dom.js";
import { isOnCloud, publicRoot, publicUrl } from "./host.js";
import { request } from "./http.js";
import { openDraft } from "./lecture_file.js";
import { imageOf } from "./plotly.js";

/** @import { HttpClient } from "./client.js" */
/** @import { Shell } from "./shell.js" */
/** @import { Changes, Params, Scene } from "./types.js" */

/**
 * Over plain HTTP there is no clipboard API, but selected text can still be copied.
 * @type {(label: string, text: string) => HTMLElement}
 */
export function copyBox(label, text) {
  const box = element("textarea", { value: text, readOnly: true, rows: 2, ariaLabel: label });
  box.addEventListener("focus", () => box.select());
  const copy = button("Copy", () => {
    box.select();
    copy.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  });
  return element(".copy", box, copy);
}

export const loopbackWarning = () =>
  /^(localhost|127\.|\[::1\]|0\.0\.0\.0)/.test(location.hostname) &&
  element(
    "p.notice",
    "This address works only on this computer, so a phone cannot open it. Start the app with ",
    element("code", "forest-lab --server.address=0.0.0.0"),
    ", and open it by this computer's network address.",
  );

/** @param {string} link */
export const qrCode = (link) =>
  request("qr", { params: { link } }).then(
    ({ json: src }) => element("img.qr", { src, alt: "A QR code of the link" }),
    (error) => element("p.notice", messageOf(error)),
  );

/**
 * The file is for the address, which may be ahead of the scene.
 * @type {(shell: Shell, client: HttpClient, which: Params) => Promise<File>}
 */
function fetchFile(shell, client, which) {
  const { address } = shell.state;
  return shell.working((onProgress) => client.file(address, { ...which, root: publicRoot }, { onProgress }));
}

/** @type {(shell: Shell, client: HttpClient, which: Params, name?: string) => Promise<void>} */
export async function saveFromServer(shell, client, which, name) {
  const file = await fetchFile(shell, client, which);
  saveFile(name ?? file.name, file);
}

/**
 * The viewer's canvas has no title, axes or key, so the server sends a chart of the same forest.
 * @type {(shell: Shell, client: HttpClient, scene: Scene) => HTMLElement[]}
 */
function pictureFiles(shell, client, { step, link, widgets, pictures }) {
  const stem = ["forest-lab", ...step.split("/").filter(Boolean)].join("-");
  const named = widgets.filter(({ key, kind, main }) => key === "dataset" || (main && kind === "slider"));
  const caption = named.map((widget) => inWords(widget, link)).join("  ·  ");
  const saved = pictures.filter((picture) => picture.kind === "chart" || picture.kind === "viewer");
  return saved.map((picture, i) => {
    const name = saved.length > 1 ? `${stem}-${i + 1}` : stem;
    const saveImage = async () => {
      const chart =
        picture.kind === "chart"
          ? picture
          : JSON.parse(await (await fetchFile(shell, client, { figure: String(i) })).text());
      saveFile(`${name}.png`, await imageOf(chart, caption));
    };
    const saveNumbers = () => saveFromServer(shell, client, { chart: String(i) }, `${name}.csv`);
    const title = picture.kind === "chart" ? picture.name : "The forest";
    const buttons = [button("Image", explained(saveImage)), button("CSV", explained(saveNumbers))];
    return element(".file", { role: "group", ariaLabel: title }, element("span", title), buttons);
  });
}

/**
 * Add a step with every setting spelt out, and return its number. With no link, it is at its starting values.
 * A slide asks for a guess first, until its author says otherwise.
 * @type {(shell: Shell, step: string, link?: Params) => Promise<number>}
 */
export async function addSlide(shell, step, link) {
  const settings =
    link ?? (await shell.working((onProgress) => shell.client.scene(addressOfStep(step), { onProgress }))).link;
  const slide = {
    link: serialize(addressOfStep(step, { ...settings, covered: true })),
    title: course.steps[step].title,
  };
  const draft = await openDraft();
  draft.change(({ slides }) => slides.push({ ...slide, note: "", questions: "" }));
  return draft.read().slides.length;
}

/** @type {(shell: Shell, scene: Scene) => HTMLElement} */
function lectureAdder(shell, { step, link, solved }) {
  const said = element("span", { role: "status" });
  const add = async () => {
    enable(adder, false);
    // A challenge is set from its start, wherever its sliders are now.
    const number = await addSlide(shell, step, solved === null ? link : undefined);
    fill(said, `Added as slide ${number}. `, element("a", { href: "step:teach/my_lecture" }, "Open my lecture"));
  };
  const adder = button("Add to my lecture", explained(add));
  return element(".options", adder, said);
}

/**
 * A frame cannot grow with its page, so this allows for all that figure.css lays out in a column of 800 px or more.
 * @type {(scene: Scene, hasVerdict: boolean) => number}
 */
function frameHeight({ widgets, pictures }, hasVerdict) {
  const has = (/** @type {string} */ kind) => pictures.some((picture) => picture.kind === kind);
  const parts = {
    pictures: has("code") ? 830 : has("viewer") || has("table") || pictures.length > 2 ? 640 : 420,
    controls: 70 + 60 * Math.ceil(widgets.filter(({ main }) => main).length / 3),
    sentence: 70,
    verdict: hasVerdict ? 70 : 0,
    badges: isOnCloud ? 50 : 0,
  };
  return Object.values(parts).reduce((sum, height) => sum + height);
}

/** @type {(shell: Shell, client: HttpClient) => void} */
export function openShare(shell, client) {
  const { shown, address } = shell.state;
  if (!shown) return;
  const { scene } = shown;
  const { present, q } = address.frame;
  const link = (/** @type {Changes} */ more) =>
    publicUrl(addressOfStep(scene.step, { ...scene.link, present, q, ...more }));
  const [cover, linkBox, frameBox] = [element("input", { type: "checkbox" }), element(""), element("")];
  const chosen = (more = {}) => link({ covered: cover.checked || null, ...more });
  const drawLinks = () => {
    const source = chosen({ present: null, only: "figure", embed: "true" }).replaceAll("&", "&amp;");
    const frame = `<iframe src="${source}" title="Forest Lab" width="100%" height="${frameHeight(scene, cover.checked)}" style="border: 0"></iframe>`;
    fill(linkBox, copyBox("The link", chosen()));
    fill(frameBox, copyBox("The frame", frame));
  };
  cover.addEventListener("change", drawLinks);
  drawLinks();
  const showCode = async () => {
    dialog.close();
    openDialog("Scan to open this view", await qrCode(chosen()), loopbackWarning());
  };
  const files = shell.view.shown()?.covered ? [] : pictureFiles(shell, client, scene);
  const dialog = openDialog(
    "Share this view",
    linkBox,
    scene.link.dataset === "upload" &&
      element("p.small", "Your table is not in the link. Whoever opens it is asked to bring the file."),
    element(
      ".options",
      button("Show a QR code for the room", showCode),
      scene.guess && element("label.tool", cover, "Cover the answer until they guess"),
    ),
    lectureAdder(shell, scene),
    files.length > 0 && [element("h3", "Save"), files],
    element("h3", "Put the figure on your own page"),
    frameBox,
  );
}
