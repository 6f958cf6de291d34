// The JSON that ui/wire.py sends, and the stored formats of docs/formats.md.

/**
 * @typedef {Record<string, string>} Params
 * @typedef {Record<string, string | number | boolean | null | undefined>} Changes null takes a parameter out.
 * @typedef {{ page: string, settings: Params, frame: Params }} Address The frame says how a scene is shown.
 * @typedef {[share: number, text: string]} Progress
 *
 * @typedef {{ key: string, label: string, help: string | null, main: boolean }} Labelled
 * @typedef {{ low: number, high: number, step: number, log?: boolean, unit: string, stops: number[] }} Scale
 * @typedef {{ at: number, words: string }} Cut Where the budget holds a setting.
 * @typedef {Labelled & Scale & { kind: "slider", stopsOnly?: boolean, cut?: Cut }} SliderWidget
 * @typedef {Labelled & Scale & { kind: "number" }} NumberWidget
 * @typedef {Labelled & { kind: "menu" | "buttons", options: [string, string][] }} ChoiceWidget
 * @typedef {SliderWidget | NumberWidget | ChoiceWidget | (Labelled & { kind: "switch" })} Widget
 * @typedef {{ key: string, label: string, primary?: boolean, enabled?: boolean }} Action
 * @typedef {Action & { sets: Params, adds: Record<string, [more: number, top: number]> }} Button
 *
 * @typedef {{ x: number[], y: number[], settings: Record<string, (string | number)[]> }} Targets
 * @typedef {{ across: string | null, up: string | null }} Place The sliders that pointing sets.
 * @typedef {{ kind: "chart", name: string, alt: string, pointer: Targets | Place | null }} ChartFacts
 * @typedef {{ columns: string[], rows: string[][], total: number }} Table
 * @typedef {[text: string, children: Branch[]]} Branch
 * @typedef {Table | Branch[] | null} Numbers An early scene and a draft have no table.
 * @typedef {ChartFacts & { data: string, layouts: Params, numbers: Numbers, leadsTo: string | null }} Chart
 * @typedef {{ kind: "viewer", forest: string, readOnly?: boolean }} Viewer
 * @typedef {{ kind: "panel", module: string, data: unknown }} Panel
 * @typedef {{ kind: "code" | "table" | "notice", html: string }} Html
 * @typedef {{ kind: "quiz", questions: Question[] }} Quiz
 * @typedef {Chart | Viewer | Panel | Quiz | Html} Picture
 * @typedef {{ title: string, slug?: string, html?: string, lines?: [string, string][] }} Aside
 * @typedef {{ question: string, options: [string, string][], usually: string, outcome: string | null, why: string }} Guess
 *
 * @typedef {"question" | "lead" | "setting" | "captions" | "sentence" | "formula" | "notes" | "prose" | "source"} Text
 * @typedef {Record<Text, string> & {
 *   release: string, step: string, link: Params, changed: string[], onPreset: boolean, followsData: string[],
 *   guess: Guess | null, widgets: Widget[], slider: string | null, buttons: Button[], downloads: Action[],
 *   pictures: Picture[], form: Panel | null, asides: Aside[], solved: boolean | null, usesTable: boolean,
 *   isDraft?: boolean, bytes?: number
 * }} Scene
 *
 * @typedef {{ guess: boolean, challenge: boolean, closing: number }} Asked What a step has points for.
 * @typedef {{ name: string, title: string, guided: boolean, terms: Params, asked: Asked }} Step
 * @typedef {{ text: string, answers: [words: string, why: string][], right: number }} Question
 * @typedef {{ takeaway: string, questions: Question[] }} Ending
 * @typedef {{ title: string, summary: string, sharesSettings: boolean, steps: Step[] }} Page
 * @typedef {{ title: string, summary: string, steps: string[] }} Part
 * @typedef {{
 *   pages: Record<string, Page>, menus: Record<string, string[]>, lessons: string[], parts: Part[],
 *   endings: Record<string, Ending>
 * }} Outline
 *
 * @typedef {{ link: string, title: string, note: string, questions: string, key?: string }} Slide
 * @typedef {{ title: string, homework: boolean, slides: Slide[] }} LectureFile
 * @typedef {LectureFile & { packed: string, offline?: boolean, isReported?: boolean }} Lecture A course site is reported to.
 * @typedef {{ lecture: Lecture, slide?: Slide, number: number, moved?: boolean }} Position The title page is number 0.
 * @typedef {{ address: Address, number: number, from: string, end: () => void }} Detour The slide that was left.
 *
 * @typedef {{ question: string, choice: string, words: string, mark: string }} Answer
 * @typedef {{ seen: string[], answers: Record<string, Answer> }} Sheet
 * @typedef {Sheet & { lecture: string, title: string, name: string }} Work
 * @typedef {{ course: Sheet, homework: Work[] }} LearnerRecord
 */

/**
 * Where scenes come from: the server, or the offline file.
 * @typedef {object} Client
 * @property {(address: Address, orDraft?: boolean) => Scene | undefined} cached A draft lacks only its slow picture.
 * @property {(address: Address, listeners: Listeners) => Promise<Scene>} scene
 * @property {(address: Address, signal: AbortSignal, effort: Effort) => Promise<unknown>} prefetch Fill the cache.
 * @property {(packed: string) => Promise<Lecture>} lecture
 *
 * @typedef {"cached" | "draft" | "whole"} Effort What the server may make in its spare time. For "cached", nothing.
 *
 * @typedef {object} Listeners
 * @property {AbortSignal} [signal]
 * @property {(progress: Progress, early?: Scene | null) => void} [onProgress]
 * @property {(notice: string) => void} [onNotice]
 */

/**
 * Where the address is kept: in the path and query, or in the offline file's fragment.
 * @typedef {object} Router
 * @property {() => Address} read
 * @property {(address: Address, replace: boolean) => void} write
 * @property {(title: string) => void} setTitle
 * @property {(address: Address) => string} href
 * @property {(href: string) => Address | null} parse null for a link that leaves the app.
 */

export {};
