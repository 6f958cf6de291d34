// The way in: a code for a student, and a new room for a teacher.

import { addressOf } from "../app/address.js";
import { button, element, fill, primary } from "../app/dom.js";

/** @import { Shell } from "../app/shell.js" */
/** @import { RoomPage } from "./types.js" */

/**
 * @type {(root: HTMLElement, page: RoomPage, notice: string, ways: { shell: Shell, toSeat: () => void, open: () =>
 *   void }) => void}
 */
export function door(root, { code, limits }, notice, { shell, toSeat, open }) {
  const typed = element("input", {
    value: code,
    ariaLabel: "The room's code",
    placeholder: "CODE",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: false,
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const wanted = typed.value.toUpperCase().replace(/[^A-Z0-9]/g, "");
    if (wanted && wanted === code) toSeat();
    else if (wanted) shell.navigate(addressOf("room", { code: wanted }));
  };
  const tryAlone = () => shell.navigate(addressOf("room", { alone: true, seed: Math.floor(1e6 * Math.random()) }));
  const forTeachers = element(
    "section",
    element("h3", "Open a room"),
    element(
      "p",
      `The projector shows a code. Each student gets a bootstrap sample and grows a tree of up to ${limits.cuts} cuts by hand. Then the trees vote.`,
    ),
    element(".options", primary("Open a room", open), button("Try it alone", tryAlone)),
    element(
      "p.small",
      `A room has ${limits.places} places and lasts ${limits.hours} hours. Only this browser can control it. Alone, you play with ${limits.simulated} simulated players.`,
    ),
  );
  const forStudents = element(
    "section",
    element("h3", "Join a room"),
    element("p", "Type the four letters on the projector. You need no name and no account."),
    element("form.options", { onsubmit }, typed, element("button.button.primary", "Join")),
  );
  fill(root, element("p.notice.trouble", { role: "alert" }, notice), forStudents, !code && forTeachers);
}
