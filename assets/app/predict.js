// Predict: the question while the result is covered, and the verdict once it is not.

import { element, fill, html, plainText, whenChanged } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Guess, Scene } from "./types.js" */

/** @type {(node: HTMLElement, guess: Guess, choose: (slug: string) => void, beside: Child) => void} */
export function drawQuestion(node, { question, options }, choose, beside) {
  whenChanged(node, [question, options], () => {
    const buttons = options.map(([slug, words]) => html("button.button", words, { onclick: () => choose(slug) }));
    const skip = element("button.link", { onclick: () => choose("") }, "Skip, and show me");
    const choices = element(".options", { role: "group", ariaLabel: plainText(question) }, buttons);
    fill(node, element("p.kicker", "Predict"), html("p.asked", question), choices, skip, beside);
  });
}

/**
 * A guess is marked only against the step's own experiment. Elsewhere there is a reading, and a way back.
 * @type {(node: HTMLElement, scene: Scene, choice: string | undefined, reset: () => void) => void}
 */
export function drawVerdict(node, { guess, onPreset }, choice, reset) {
  whenChanged(node, [choice, guess, onPreset], () => {
    fill(node);
    if (!guess || choice === undefined) return;
    const { outcome, usually, why } = guess;
    const words = Object.fromEntries(guess.options);
    const verdict = choice === outcome ? "right" : "wrong";
    node.dataset.mark = onPreset && words[choice] && outcome ? verdict : "";
    if (onPreset && outcome) {
      const said = node.dataset.mark === "wrong" ? `You said “${words[choice]}”. ` : "";
      const opening = choice === outcome ? "You were right:" : `${said}The experiment says:`;
      fill(node, html("p", `${opening} <strong>${words[outcome]}</strong>. ${why}`));
    } else if (!onPreset) {
      const reading =
        outcome && outcome !== usually
          ? `<strong>You have found an exception.</strong> With these settings the answer is “${words[outcome]}”. `
          : "The prediction was about this step's own settings. ";
      fill(
        node,
        element("p", html("span", reading), element("button.link", { onclick: reset }, "Back to the step's settings")),
      );
    }
  });
}
