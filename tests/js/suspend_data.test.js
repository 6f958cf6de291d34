import assert from "node:assert/strict";
import { test } from "node:test";
import { parse, serialize } from "../../assets/offline/suspend_data.js";

const MARKS = ["open", "skipped", "pending", "right", "wrong", "unclear"];
const numbers = Array.from({ length: 60 }, (_, i) => String(i + 1));
const lecture = { slides: numbers.map((seed) => ({ link: `tree?seed=${seed}`, questions: "tree", note: "" })) };
const answer = (choice, i) => ({ question: "", words: "", choice, mark: MARKS[i % MARKS.length] });
// tests/classroom/test_marking.py holds every step to these sizes.
const answers = numbers.flatMap((key, i) => [
  [key, answer("one of twelve", i)],
  ...[1, 2, 3, 4].map((number) => [`${key}.${number}`, answer("2", i + number)]),
]);
const sheet = { seen: numbers.toReversed(), answers: Object.fromEntries(answers) };

test("the fullest sheet of the longest lecture fits, and comes back whole", () => {
  const text = serialize(lecture, sheet);
  assert.ok(text.length <= 4096, `${text.length} characters`);
  assert.deepEqual(parse(lecture, text), sheet);
});

test("answers outlast a change of wording, but not a change of slides", () => {
  const text = serialize(lecture, sheet);
  const reworded = { slides: lecture.slides.map((slide) => ({ ...slide, title: "New", note: "New" })) };
  assert.deepEqual(parse(reworded, text), sheet);
  assert.deepEqual(parse({ slides: lecture.slides.toReversed() }, text), { seen: [], answers: {} });
});

test("nothing, nonsense and an empty sheet are all a fresh start", () => {
  const blank = { seen: [], answers: {} };
  for (const text of ["", "null", ";;;", serialize(lecture, blank)]) assert.deepEqual(parse(lecture, text), blank);
});
