// Scenes that are packed in the offline file, less everything in them that would need the server.

import { inflate } from "../app/bytes.js";
import { inWords } from "../app/controls.js";
import { element } from "../app/dom.js";

/** @import { Address, Client, Html, Lecture, Outline, Picture, Scene, Slide } from "../app/types.js" */
/**
 * `scenes` are deflated, by the value of the main slider. A slide with no slider has one, under "".
 * @typedef {Slide & { slider: string | null, needsServer: boolean, scenes: Record<string, string> }} PackedSlide
 * @typedef {{ lecture: Lecture & { slides: PackedSlide[] }, titlePage: Scene, outline: Outline, isScorm: boolean }} Contents
 */

/** @type {Html} */
const NEEDS_THE_APP = { kind: "notice", html: "This slide works only in the app itself." };

/** @type {(picture: Picture, slider: string | null) => Picture} */
function still(picture, slider) {
  if (picture.kind === "panel") return NEEDS_THE_APP;
  if (picture.kind === "viewer") return { ...picture, readOnly: true };
  if (picture.kind !== "chart" || !picture.pointer) return picture;
  const moves =
    "settings" in picture.pointer ? "" : [picture.pointer.across, picture.pointer.up].filter(Boolean).join();
  return moves === slider ? picture : { ...picture, pointer: null };
}

/** The lead may ask for a click or another control, so say what there is instead. @param {Scene} scene */
function whatWorks({ slider, widgets, link, pictures }) {
  if (pictures[0]?.kind === "quiz") return "";
  const fixed = widgets.filter(({ key, main }) => main && key !== slider).map((each) => ` ${inWords(each, link)}.`);
  const opening = slider
    ? "In this file only the slider works, not clicks or other controls."
    : "In this file the picture is fixed.";
  return element("p", opening, fixed).outerHTML;
}

/** @implements {Client} */
export class PackedClient {
  /** By their packed form. @type {Map<string, Scene>} */
  scenes = new Map();

  /** @param {Contents} contents */
  constructor({ lecture, titlePage }) {
    /** @type {PackedSlide[]} */
    this.slides = lecture.slides;
    this.titlePage = titlePage;
    const slides = this.slides.map(({ scenes: _, ...slide }) => slide);
    /** @type {Lecture} */
    this.talk = { ...lecture, slides, offline: true };
  }

  async lecture() {
    return this.talk;
  }

  /** @param {Address} address */
  find({ settings, frame }) {
    const slide = this.slides[Number(frame.slide) - 1];
    return { slide, packed: slide?.scenes[slide.slider ? settings[slide.slider] : ""] };
  }

  /** @param {Address} address */
  cached(address) {
    return address.frame.slide ? this.scenes.get(this.find(address).packed) : this.titlePage;
  }

  /** @param {Address} address */
  async prefetch(address) {
    return this.cached(address) ?? this.scene(address);
  }

  /** @param {Address} address */
  async scene(address) {
    const { slide, packed } = this.find(address);
    if (!packed) throw new Error("This view is not in the file.");
    /** @type {Scene} */
    const whole = JSON.parse(await inflate(packed));
    const stops = Object.keys(slide.scenes)
      .map(Number)
      .sort((a, b) => a - b);
    const scene = {
      ...whole,
      widgets: whole.widgets
        .filter(({ key }) => key === slide.slider)
        .map((each) => ({ ...each, stops, stopsOnly: true })),
      pictures: whole.pictures.length ? whole.pictures.map((picture) => still(picture, slide.slider)) : [NEEDS_THE_APP],
      captions: whole.captions + whatWorks(whole),
      form: null,
      buttons: [],
      downloads: [],
      changed: [],
      bytes: 0,
    };
    this.scenes.set(packed, scene);
    return scene;
  }
}
