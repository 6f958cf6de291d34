// The buttons that save a lecture as an offline file or as a SCORM package, and the list of our own lectures.

import { counted, element, explained, fill, openDialog, saveFile, slowButton } from "../app/dom.js";
import { offlineFile } from "./offline_file.js";
import { scormPackage } from "./scorm_package.js";
import "./styled.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { LectureFile } from "../app/types.js" */
/** @typedef {{ lecture: LectureFile, file: string }} Offer The file's name has no ending. */

/** @type {(lecture: LectureFile, lacking: number[]) => void} */
function nameLacking({ slides, homework }, lacking) {
  const items = lacking.map((number) => element("li", `Slide ${number}: ${slides[number - 1].title}`));
  openDialog(
    homework ? `Saved without ${counted(lacking.length, "slide")}` : "Saved, but not all of it works offline",
    element("p", "A form needs the server, and so does a challenge that its first slider cannot solve alone."),
    element("ul", items),
    homework && element("p", "The points are counted over the other slides."),
  );
}

/** A package is always homework. @type {(shell: Shell, offer: Offer, isScorm: boolean) => Promise<void>} */
async function save(shell, { lecture: given, file }, isScorm) {
  const lecture = { ...given, homework: given.homework || isScorm };
  const { page, lacking } = await shell.working((onProgress) => offlineFile(shell, lecture, isScorm, onProgress));
  if (isScorm) saveFile(`${file}-scorm.zip`, await scormPackage(lecture.title, page));
  else saveFile(`${file}.html`, page);
  if (lacking.length) nameLacking(lecture, lacking);
}

/** @type {(shell: Shell, offer: () => Offer, label?: string) => HTMLElement} */
export const offlineButton = (shell, offer, label = "Save for offline use") =>
  slowButton(
    label,
    explained(async () => save(shell, offer(), false)),
  );

/** @type {(shell: Shell, offer: () => Offer) => HTMLElement} */
export const scormButton = (shell, offer) =>
  slowButton(
    "Save as SCORM package",
    explained(async () => save(shell, offer(), true)),
  );

/** @type {(node: HTMLElement, talks: (Offer & { name: string, about: string })[], shell: Shell) => void} */
export default function draw(node, talks, shell) {
  const cards = talks.map((talk) =>
    element(
      ".card",
      { role: "group", ariaLabel: talk.name },
      element("strong", talk.name),
      element("span", talk.about),
      offlineButton(shell, () => talk, `Save ${talk.name.toLowerCase()}`),
      scormButton(shell, () => talk),
    ),
  );
  fill(node, element(".cards.offers", cards));
}
