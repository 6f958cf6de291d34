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

/** @type {(guess: Guess, choice: string, isHomework: boolean) => string} */
function verdictText({ options, outcome, why }, choice, isHomework) {
  const words = Object.fromEntries(options);
  if (choice === outcome) return `You were right: <strong>${words[outcome]}</strong>. ${why}`;
  const said = words[choice] && `You said “${words[choice]}”.`;
  const result = outcome
    ? `The experiment says: <strong>${words[outcome]}</strong>. ${why}`
    : "<strong>This experiment cannot tell</strong> which answer is right.";
  return [said, result, said && isHomework && "Your guess still earns its point."].filter(Boolean).join(" ");
}

/**
 * A guess is marked only against the step's own experiment. Elsewhere there is a reading, and a way back.
 * @type {(node: HTMLElement, scene: Scene, choice: string | undefined, isHomework: boolean, reset: () => void) => void}
 */
export function drawVerdict(node, { guess, onPreset }, choice, isHomework, reset) {
  whenChanged(node, [choice, guess, onPreset, isHomework], () => {
    fill(node);
    if (!guess || choice === undefined) return;
    const { outcome, usually } = guess;
    const words = Object.fromEntries(guess.options);
    const verdict = choice === outcome ? "right" : "wrong";
    node.dataset.mark = onPreset && words[choice] && outcome ? verdict : "";
    if (onPreset) return fill(node, html("p", verdictText(guess, choice, isHomework)));
    const reading =
      outcome && outcome !== usually
        ? `<strong>You have found an exception.</strong> With these settings the answer is “${words[outcome]}”. `
        : "The prediction was about this step's own settings. ";
    const back = element("button.link", { onclick: reset }, "Back to the step's settings");
    fill(node, element("p", html("span", reading), back));
  });
}
