// A student's phone: wait, grow a tree, answer a question.

import { announce } from "../app/announce.js";
import { element, enable, fill, html, whenChanged } from "../app/dom.js";
import { cutting } from "./cutting.js";
import { keyFor } from "./keys.js";
import { boxes, map, marks, treeText } from "./maps.js";
import { converse } from "./polling.js";
import { unpacked } from "./tree.js";
import { errorRates, figure, outcomeOf } from "./words.js";

/** @import { Say } from "./polling.js" */
/** @import { Poll, RoomPage, Seat } from "./types.js" */

/** benchmarks/room.py reads this. */
const POLL_MS = 1500;

/** @type {(root: HTMLElement, page: RoomPage, toDoor: (notice: string) => void) => void} */
export function takeSeat(root, { code, limits }, toDoor) {
  const [heading, body] = [element("header"), element(".body", element("p.waiting", `Joining room ${code}…`))];
  const token = keyFor("token");
  let seen = -1;
  const { say, notice } = converse(root, { code, sender: () => ({ token, seen }), everyMs: POLL_MS, onNews });
  root.append(heading, body, notice);

  /** @param {Seat} news */
  function onNews(news) {
    if (news.screen === "gone") {
      return toDoor(
        `There is no room ${code} here. Check the code on the projector. A room ends when its teacher closes it, after ` +
          `${limits.hours} hours, or when the server restarts.`,
      );
    }
    seen = news.cue;
    // The same news again must not disturb a drag.
    whenChanged(body, { ...news, cue: null }, () => {
      heading.replaceChildren(element("strong.name", news.name), element("span", `Room ${code}`));
      fill(body, screen(news, say));
      // The teacher changes this screen, so a student who cannot see it is told.
      announce([...body.querySelectorAll("h2, p, .figure")].map(({ textContent }) => textContent).join(". "));
    });
  }
}

/** @type {(news: Seat, say: Say) => HTMLElement} */
function screen(news, say) {
  if (news.poll) return question(news.poll, say);
  if (news.screen === "grow" && !news.leaves) return cutting(news, (cuts) => say({ cuts }));
  if (news.leaves || news.score) return planted(news);
  return element(
    ".waiting",
    element("h2", `You are ${news.name}`),
    element("p", "Watch the projector. This page will follow it."),
  );
}

/** @param {Seat} news */
function planted({ leaves, rows, bag, score, simulated }) {
  const tree = leaves && unpacked(leaves);
  const picture = tree && element(".board", map(`Your tree. ${treeText(tree)}`, boxes(tree), marks(rows, bag)));
  const leftOut = element(
    "p.small",
    `Your sample left out ${bag.filter((draws) => !draws).length} of the ${rows.length} rows. They are out of your bag.`,
  );
  if (!score)
    return element(
      ".planted",
      element("h2", "Your tree is in the forest"),
      picture,
      element("p", "Watch the vote on the projector."),
      leftOut,
    );
  return element(
    ".planted",
    element("h2", "Wrong on new rows"),
    element(".figures", leaves && figure("yours", "your tree", score.yours), errorRates(score)),
    simulated > 0 && element("p.small", `This room has ${simulated} simulated players.`),
    leaves ? [picture, leftOut] : element("p", "You sent no tree."),
  );
}

/** @type {(poll: Poll, say: Say) => HTMLElement} */
function question(poll, say) {
  const buttons = poll.options.map(([choice, words], i) => {
    const onclick = () => say({ link: poll.link, choice });
    const button = html("button.button", words, { ariaPressed: i === poll.chosen, onclick });
    enable(button, !poll.revealed);
    if (poll.outcome && (choice === poll.outcome || i === poll.chosen))
      button.dataset.mark = choice === poll.outcome ? "right" : "wrong";
    return button;
  });
  const status = poll.chosen === null ? "Choose one." : "Your answer is in. You can change it until the reveal.";
  return element(
    ".poll",
    element("p.kicker", "Predict"),
    html("h2", poll.question),
    buttons,
    poll.revealed ? outcomeOf(poll) : element("p.small", status),
  );
}
