// Making a lecture's offline file from its scenes, and the list of our own lectures.

import { addressOfStep, changed, parse, serialize } from "../app/address.js";
import { deflate } from "../app/bytes.js";
import { course } from "../app/course.js";
import { element, explained, fill, saveFile, slowButton } from "../app/dom.js";
import { request } from "../app/http.js";
import { uploadedTable } from "../upload/table.js";
import "./styled.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { Address, LectureFile, Progress, Scene, Slide } from "../app/types.js" */
/** @import { PackedSlide } from "../offline/client.js" */
/** @typedef {{ lecture: LectureFile, file: string }} Offer */

/** /teach states this too. */
const MOST_MEGABYTES = 20;

/** @param {Slide} slide */
const needsTable = ({ link }) => parse(link).settings.dataset === "upload";

/**
 * A slide at its own settings, and at every stop of its main slider.
 * @type {(slide: Slide, sceneAt: (address: Address, share: number) => Promise<Scene>) => Promise<PackedSlide>}
 */
async function packSlide(slide, sceneAt) {
  const opening = parse(slide.link);
  const first = await sceneAt(opening, 0);
  const { slider, link } = first;
  const address = addressOfStep(first.step, { ...link, covered: opening.frame.covered });
  const widget = first.widgets.find(({ key }) => key === slider);
  const scenes = { [slider ? link[slider] : ""]: await deflate(JSON.stringify(first)) };
  const stops = widget?.kind === "slider" ? widget.stops : [];
  for (const [i, stop] of stops.entries()) {
    scenes[stop] ??= await deflate(
      JSON.stringify(await sceneAt(changed(address, { [String(slider)]: stop }), i / stops.length)),
    );
  }
  return { ...slide, link: serialize(address), slider, scenes };
}

/** @type {(shell: Shell, lecture: LectureFile, onProgress: (progress: Progress) => void) => Promise<Blob>} */
async function offlineFile(shell, { title, slides }, onProgress) {
  const lacking = uploadedTable.review ? -1 : slides.findIndex(needsTable);
  if (lacking >= 0)
    throw new Error(`Slide ${lacking + 1} is about an uploaded table. Bring that file under Your data first.`);
  const { content: head } = await request(`assets/${shell.state.shown?.scene.release}/offline.html`);
  const packed = [];
  let size = head.byteLength;
  for (const [i, slide] of slides.entries()) {
    const each = await packSlide(slide, async (address, share) => {
      if (shell.state.address.page !== "teach") throw new Error("The offline file was given up when you left /teach.");
      onProgress([(i + share) / slides.length, "Making the offline file"]);
      // Only a slide about the table is made from it. The rest come from the scenes that all visitors share.
      if (needsTable(slide)) return shell.client.scene(address, {});
      return (await request(`scene/${address.page}`, { params: address.settings })).json;
    });
    packed.push(each);
    size += JSON.stringify(each).length;
    if (size > MOST_MEGABYTES * 2 ** 20) {
      throw new Error(
        `An offline file is limited to ${MOST_MEGABYTES} MB, which this lecture passes at slide ${i + 1}. Split it there, or give that slide fewer rows or trees.`,
      );
    }
  }
  const { pages, menus, lessons, parts, endings } = course;
  const outline = { pages, menus, lessons, parts, endings };
  // No text can end its script, or open a comment in it.
  const json = JSON.stringify({ title, slides: packed, outline }).replaceAll("<", "\\u003c");
  const opening = `<!doctype html>\n<html lang="en"><meta charset="utf-8">${element("title", title).outerHTML}\n`;
  return new Blob([opening, head, `\n<script type="application/json" id="lecture">${json}</script></html>\n`]);
}

/** @type {(shell: Shell, offer: () => Offer, label?: string) => HTMLElement} */
export function offlineButton(shell, offer, label = "Save for offline use") {
  const save = explained(async () => {
    const { lecture, file } = offer();
    saveFile(file, await shell.working((onProgress) => offlineFile(shell, lecture, onProgress)));
  });
  return slowButton(label, save);
}

/** @type {(node: HTMLElement, talks: (Offer & { name: string, about: string })[], shell: Shell) => void} */
export default function draw(node, talks, shell) {
  const cards = talks.map((talk) => {
    const save = offlineButton(shell, () => talk, `Save ${talk.name.toLowerCase()}`);
    return element(".card", element("strong", talk.name), element("span", talk.about), save);
  });
  fill(node, element(".cards.offers", cards));
}
