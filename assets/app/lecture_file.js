// A lecture as a file, in a link and as the teacher's draft. docs/formats.md describes it.

import { addressOf, parse, serialize } from "./address.js";
import { deflate, inflate } from "./bytes.js";
import { course, isPage } from "./course.js";
import { createStore } from "./storage.js";

/** @import { Lecture, LectureFile, Slide } from "./types.js" */
/** @typedef {{ bare: string, otherwise: string, views: Record<string, string>, questionsAfter?: string }} FrozenPage */

const HEADING = { format: "forest-lab lecture", version: 2 };
export const LONGEST = { title: 120, note: 1000, link: 3000 };
const [MOST_SLIDES, MOST_BYTES, LONGEST_PACKED] = [60, 500_000, 30_000];

/** @type {(owner: any, key: "title" | "note" | "link", name: string, usual?: string) => string} */
function text(owner, key, name, usual) {
  const value = owner?.[key] ?? usual;
  if (typeof value !== "string") throw new Error(`This lecture is damaged: "${key}" should be text.`);
  const { length } = [...value];
  if (length > LONGEST[key])
    throw new Error(`${name}'s ${key} has ${length} characters. The limit is ${LONGEST[key]}.`);
  return value;
}

/** @type {(content: any) => LectureFile} */
function checked(content) {
  const { slides, homework = false } = content;
  if (!Array.isArray(slides)) throw new Error('This lecture is damaged: "slides" should be a list.');
  if (typeof homework !== "boolean") throw new Error('This lecture is damaged: "homework" should be true or false.');
  if (!slides.length || slides.length > MOST_SLIDES) {
    throw new Error(`A lecture has 1 to ${MOST_SLIDES} slides, and this has ${slides.length}.`);
  }
  const slideOf = (/** @type {any} */ slide, /** @type {number} */ i) => {
    const name = `Slide ${i + 1}`;
    const link = text(slide, "link", name);
    if (!isPage(parse(link).page)) {
      throw new Error(
        `${name}'s link leads to no page of Forest Lab. It should start with the page's name, as bagging?trees=5 does.`,
      );
    }
    const questions = Object.hasOwn(course.endings, slide.questions) ? slide.questions : "";
    return { link, title: text(slide, "title", name, ""), note: text(slide, "note", name, ""), questions };
  };
  return { title: text(content, "title", "The lecture"), slides: slides.map(slideOf), homework };
}

/**
 * Version 1 left settings out, and put closing questions after a lesson's last step. lecture-1.json holds what its
 * release made of each link, and never changes.
 * @param {Slide[]} slides
 * @returns {Promise<Slide[]>}
 */
async function migrated(slides) {
  /** @type {Record<string, FrozenPage>} */
  const pages = await (await fetch(new URL("./lecture-1.json", import.meta.url))).json();
  return slides.map((slide, i) => {
    const { page, settings, frame } = parse(slide.link);
    if (!Object.hasOwn(pages, page))
      throw new Error(`Slide ${i + 1}'s link leads to a page that version 1 did not have.`);
    const { view, ...given } = Object.fromEntries(Object.entries(settings).filter(([, value]) => value));
    const { bare, views, otherwise } = pages[page];
    const named = views[Object.hasOwn(views, view) ? view : otherwise];
    const start = parse(view || Object.keys(given).length ? named : bare);
    const link = serialize(addressOf(start.page, { ...start.settings, ...given, covered: frame.covered }));
    return { ...slide, link, questions: pages[start.page].questionsAfter === start.settings.view ? start.page : "" };
  });
}

/** @param {string} json */
async function fromJson(json) {
  if (!json.trim()) throw new Error("This file is empty.");
  let content;
  try {
    content = JSON.parse(json);
  } catch {
    if (json.includes("forest-lab")) throw new Error("This file is damaged or cut short.");
  }
  if (content?.format === "forest-lab record") throw new Error("This is a record, not a lecture.");
  if (content?.format !== HEADING.format) throw new Error("This is not a Forest Lab lecture.");
  if (![1, 2].includes(content.version)) {
    throw new Error("This lecture is of an unknown version. It may need a later Forest Lab.");
  }
  const lecture = checked(content);
  return content.version === 1 ? { ...lecture, slides: await migrated(lecture.slides) } : lecture;
}

/** @param {Blob} file */
export async function fromFile(file) {
  if (file.size > MOST_BYTES)
    throw new Error(`This file is too large to be a lecture: the limit is ${MOST_BYTES / 1000} KB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  const json = new TextDecoder(encoding).decode(bytes);
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    if (json.includes("forest-lab")) throw new Error("This file is not UTF-8 text. Save it again with that encoding.");
  }
  return fromJson(json);
}

/** @param {LectureFile} lecture */
export const toJson = (lecture) => `${JSON.stringify({ ...HEADING, ...checked(lecture) }, null, 1)}\n`;

/** The cues in the notes of our own lectures, as classroom/plans.py writes them. They give the answer. */
const CUES = /^(Ask: .*\n)?(Move: .*\n)?They see:.*\n?/gm;

/** @param {string} note */
export const withoutCues = (note) => note.replace(CUES, "");

/** @type {(lecture: LectureFile) => LectureFile} */
export function asHandedOut(lecture) {
  if (!lecture.homework) return lecture;
  return { ...lecture, slides: lecture.slides.map((slide) => ({ ...slide, note: withoutCues(slide.note) })) };
}

/** @param {LectureFile} lecture */
export async function pack(lecture) {
  const packed = (await deflate(toJson(asHandedOut(lecture))))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  if (packed.length > LONGEST_PACKED)
    throw new Error("This lecture is too long for a link. Shorten its notes, or split it in two.");
  return packed;
}

/** `packed` stays as it came, since it identifies a piece of homework. @type {(packed: string) => Promise<Lecture>} */
export async function unpack(packed) {
  if (packed.length > LONGEST_PACKED) throw new Error("This lecture's link is too long to be one of Forest Lab's.");
  const json = await inflate(
    packed
      .replace(/[^\w-]/g, "")
      .replaceAll("-", "+")
      .replaceAll("_", "/"),
  ).catch(() => "");
  if (!json) {
    throw new Error(
      "This lecture's link is cut short or damaged, as when a mail program breaks a long line. Copy the whole link, or ask for it again.",
    );
  }
  return { ...asHandedOut(await fromFile(new Blob([json]))), packed };
}

/** @type {LectureFile & { version: number }} */
const BLANK = { version: HEADING.version, title: "My lecture", slides: [], homework: false };
const draft = createStore("lecture", BLANK);

/** The teacher's own lecture, in this browser. */
export async function openDraft() {
  if (draft.read().version === 1) {
    draft.replace({ ...draft.read(), version: HEADING.version, slides: await migrated(draft.read().slides) });
  }
  return draft;
}
