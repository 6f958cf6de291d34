// Making a lecture's offline file from its scenes.

import { addressOfStep, changed, parse, serialize } from "../app/address.js";
import { deflate } from "../app/bytes.js";
import { course } from "../app/course.js";
import { element } from "../app/dom.js";
import { request } from "../app/http.js";
import { hashOf } from "../app/lecture.js";
import { asHandedOut, pack } from "../app/lecture_file.js";
import { uploadedTable } from "../upload/table.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { Address, LectureFile, Progress, Scene, Slide } from "../app/types.js" */
/** @import { Contents, PackedSlide } from "../offline/client.js" */

/** /teach states this too. */
const MOST_MEGABYTES = 20;

/** @param {Slide} slide */
const needsTable = ({ link }) => parse(link).settings.dataset === "upload";

/** A form does, and so does a challenge that its main slider cannot solve alone. @param {Scene[]} scenes */
function needsServer(scenes) {
  if (course.steps[scenes[0].step].asked.challenge) return !scenes.some(({ solved }) => solved);
  return scenes.every(({ pictures }) => pictures.every(({ kind }) => kind === "panel" || kind === "notice"));
}

/**
 * A slide at its own settings, and at every stop of its main slider.
 * @type {(slide: Slide, sceneAt: (address: Address, share: number) => Promise<Scene>) => Promise<PackedSlide>}
 */
async function packSlide(slide, sceneAt) {
  const opening = parse(slide.link);
  const first = await sceneAt(opening, 0);
  const { slider, link, step } = first;
  const address = addressOfStep(step, { ...link, covered: opening.frame.covered });
  const widget = first.widgets.find(({ key }) => key === slider);
  const scenes = { [slider ? link[slider] : ""]: first };
  const stops = widget?.kind === "slider" ? widget.stops : [];
  for (const [i, stop] of stops.entries()) {
    scenes[stop] ??= await sceneAt(changed(address, { [String(slider)]: stop }), i / stops.length);
  }
  const deflating = Object.entries(scenes).map(async ([stop, scene]) => [stop, await deflate(JSON.stringify(scene))]);
  return {
    ...slide,
    link: serialize(address),
    key: first.changed.length ? `${step}#${hashOf(slide.link)}` : step,
    slider,
    needsServer: needsServer(Object.values(scenes)),
    scenes: Object.fromEntries(await Promise.all(deflating)),
  };
}

/** @type {(shell: Shell, slides: Slide[], used: number, onProgress: (progress: Progress) => void) => Promise<PackedSlide[]>} */
async function packSlides(shell, slides, used, onProgress) {
  const lacking = uploadedTable.review ? -1 : slides.findIndex(needsTable);
  if (lacking >= 0)
    throw new Error(`Slide ${lacking + 1} is about an uploaded table. Bring that file under Your data first.`);
  const packed = [];
  let size = used;
  for (const [i, slide] of slides.entries()) {
    const each = await packSlide(slide, async (address, share) => {
      if (shell.state.address.page !== "teach") throw new Error("The file was given up when you left /teach.");
      onProgress([(i + share) / slides.length, "Making the file"]);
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
  return packed;
}

/**
 * The page, and the numbers of the slides that need a server. Homework goes without those, and so without their points.
 * @type {(shell: Shell, lecture: LectureFile, isScorm: boolean, onProgress: (progress: Progress) => void) => Promise<{ page: Blob, lacking: number[] }>}
 */
export async function offlineFile(shell, lecture, isScorm, onProgress) {
  const { title, homework, slides } = asHandedOut(lecture);
  const { content: head } = await request(`assets/${shell.state.shown?.scene.release}/offline.html`);
  const all = await packSlides(shell, slides, head.byteLength, onProgress);
  const isKept = (/** @type {Slide} */ _, /** @type {number} */ i) => !homework || !all[i].needsServer;
  if (!all.some(isKept)) throw new Error("Every slide of this homework needs the server. Send its link instead.");
  const packed = homework ? await pack({ title, homework, slides: slides.filter(isKept) }) : "file";
  const { pages, menus, lessons, parts, endings } = course;
  /** @type {Contents} */
  const contents = {
    lecture: { title, homework, packed, slides: all.filter(isKept) },
    titlePage: (await request("scene/course")).json,
    outline: { pages, menus, lessons, parts, endings },
    isScorm,
  };
  // No text can end its script, or open a comment in it.
  const json = JSON.stringify(contents).replaceAll("<", "\\u003c");
  const opening = `<!doctype html>\n<html lang="en"><meta charset="utf-8">${element("title", title).outerHTML}\n`;
  return {
    page: new Blob([opening, head, `\n<script type="application/json" id="lecture">${json}</script></html>\n`]),
    lacking: all.flatMap((slide, i) => (slide.needsServer ? [i + 1] : [])),
  };
}
