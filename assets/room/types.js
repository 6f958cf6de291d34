// The JSON that classroom/room/ sends. Which parts come depends on the screen.

/**
 * @typedef {[box: number, feature: number, place: number]} Cut
 * @typedef {{ low: number[], high: number[] }} Box
 * @typedef {Box & { answer: number }} Leaf
 * @typedef {{ code: string, letters: string, questions: string[], colours: Record<string, string>, limits: Record<string, number> }} RoomPage
 * @typedef {{ name: string, simulated: boolean }} Player
 * @typedef {Player & { leaves: number[][], error: number }} Tree
 * @typedef {Record<"vote" | "average" | "testRows" | "leftOut" | "yours", number>
 *   & Record<"verdict" | "outOfBag" | "meaning", string> & { terms: string[] }} Score
 * @typedef {import("../app/types.js").Guess & { link: string, revealed: boolean, tally: number[], chosen: number | null }} Poll
 * @typedef {{ code: string, screen: string, simulated: number, rows: number[][], score?: Score, poll?: Poll }} News
 * @typedef {News & { version: number, phones: number, players: Player[], trees: Tree[] }} Room What the projector is told.
 * @typedef {News & { name: string, cue: number, bag: number[], mostCuts: number, leaves?: number[][] }} Seat
 */

export {};
