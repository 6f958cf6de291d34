// The visitor's choices about a file, and what each change does to the others. null leaves a choice to be guessed.

/**
 * @typedef {[column: string, value: number]} Code A number that stands for no value.
 * @typedef {{ target: string | null, task: string | null, types: string[][], keep: string[], drop: string[], missing: Code[] }} Decisions
 * @typedef {Decisions & Record<string, unknown>} Choices The rest are the settings that the file is read with.
 * @typedef {(choices: Choices) => Partial<Choices>} Amendment
 */

/** These can change which columns there are. */
const LAYOUT = ["encoding", "separator", "header"];

/**
 * Another sheet is another table, so no other choice carries over to it.
 * @type {(key: string, value: unknown) => Amendment}
 */
export const readWith = (key, value) => (choices) =>
  key === "sheet"
    ? { sheet: value }
    : { ...choices, [key]: value, types: LAYOUT.includes(key) ? [] : (choices.types ?? []) };

/** @type {(target: string) => Amendment} */
export const predict = (target) => (choices) => ({ ...choices, target, task: null });

/** @type {(changes: Partial<Decisions>) => Amendment} */
export const decide = (changes) => (choices) => ({ ...choices, ...changes });

/** @type {(column: string, type: string) => Amendment} */
export const typeAs = (column, type) => (choices) => ({
  ...choices,
  types: [...(choices.types ?? []).filter(([name]) => name !== column), [column, type]],
  task: column === choices.target ? null : (choices.task ?? null),
});

/** @type {(column: string, isOut: boolean) => Amendment} */
export const leaveOut = (column, isOut) => (choices) => {
  const [keep, drop] = [choices.keep, choices.drop].map((names = []) => names.filter((name) => name !== column));
  (isOut ? drop : keep).push(column);
  return { ...choices, keep, drop };
};

/** @type {(code: Code, isMissing: boolean) => Amendment} */
export const declareMissing = (code, isMissing) => (choices) => {
  const others = (choices.missing ?? []).filter((each) => String(each) !== String(code));
  return { ...choices, missing: isMissing ? [...others, code] : others };
};
