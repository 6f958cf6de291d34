// The visitor's table. This tab keeps its files and its choices, so the server can be sent them again at any time.

import { randomKey } from "../app/bytes.js";
import { messageOf } from "../app/dom.js";
import { hasStatus, put, RequestError, request } from "../app/http.js";
import { createStore } from "../app/storage.js";
import { keepCopies, loadCopy, saveCopy } from "./copies.js";

/** @import { Params, Progress } from "../app/types.js" */
/** @import { Amendment, Choices, Code } from "./choices.js" */
/**
 * @typedef {{ id: string, name: string, isDurable?: boolean }} Source A file. The server has the sample and the class's.
 * @typedef {{ file: Source, choices: Partial<Choices> | null, newRows?: Source, isAmended?: boolean }} Recipe
 *   All that makes a table. `isAmended` says that the choices came last, and not the new rows.
 * @typedef {{ key: string, label: string, value: unknown, options: [unknown, string][] }} Menu
 * @typedef {{ choices: Choices, columns: [name: string, type: string][], menus: Menu[] }} Guesses
 * @typedef {Guesses & Record<"version" | "name" | "shape" | "credit" | "target" | "doubt" | "task" | "preview" | "firstStep", string>
 *   & Record<"leftOut" | "droppable" | "warnings" | "changes", string[]> & { codes: Code[] }} Review
 * @typedef {{ name: string, cause: string, recipe?: Recipe, repairs?: Guesses | null }} Refusal
 * @typedef {{ token: string, recipe: Recipe | null, review: Review | null, inUse: boolean, arriving: string }} Saved
 */

const INTERRUPTED = "The upload was interrupted. Bring the file again.";

/**
 * Its events: "status" for the form, "change" when the table is another, and then "load" if the visitor asked for
 * that.
 */
export class UploadedTable extends EventTarget {
  store = createStore(
    "table",
    /** @type {Saved} */ ({ token: "", recipe: null, review: null, inUse: false, arriving: "" }),
    "sessionStorage",
  );
  saved = this.store.read();
  /**
   * The table that was loaded before stays until this has succeeded.
   * @type {{ recipe: Recipe, controller: AbortController } | null}
   */
  pending = null;
  /** The server reads one thing at a time for a token, so a restoring waits for this. @type {Promise<unknown>} */
  loading = Promise.resolve();
  /** @type {Promise<unknown> | null} */
  restoring = null;
  status = "";
  /** A reload cuts an upload short. @type {Refusal | null} */
  refusal = this.saved.arriving ? { name: this.saved.arriving, cause: INTERRUPTED } : null;

  get review() {
    return this.saved.review;
  }

  /** What a request needs, to be about this table. @returns {Params} */
  get params() {
    return this.review ? { token: this.saved.token, table: this.review.version } : {};
  }

  /** Whether the course opens on it, which a reload must not change. @param {boolean} inUse */
  setInUse(inUse) {
    if (inUse !== this.saved.inUse) this.save({ inUse });
  }

  /** @param {Partial<Saved>} changes */
  save(changes) {
    this.saved = { ...this.saved, ...changes };
    this.store.replace(this.saved);
  }

  /** @type {(status: string, refusal?: Refusal | null) => void} */
  report(status, refusal = null) {
    Object.assign(this, { status, refusal });
    if (!status && this.saved.arriving) this.save({ arriving: "" });
    this.dispatchEvent(new Event("status"));
  }

  /** A file becomes the table, or else its new rows. @type {(file: File, asNewRows: boolean) => Promise<unknown>} */
  bring(file, asNewRows) {
    /** @type {Source} */
    const source = { id: randomKey(), name: file.name };
    const { recipe } = this.saved;
    return this.load(
      asNewRows && recipe ? { ...recipe, newRows: source, isAmended: false } : { file: source, choices: null },
      async (signal) => {
        this.save({ arriving: file.name });
        const content = await file.arrayBuffer().catch(() => {
          throw new Error("It could not be read. If it is a folder, choose a file inside it.");
        });
        source.isDurable = await saveCopy(source.id, new Blob([content]));
        await this.send(source, signal);
      },
    );
  }

  /**
   * Load the table, or the refused file, with one choice changed. Quick changes all count.
   * @type {(amendment: Amendment, ofRefused?: boolean) => unknown}
   */
  amend(amendment, ofRefused = false) {
    const { recipe, repairs } = ofRefused ? (this.refusal ?? {}) : { recipe: this.saved.recipe, repairs: this.review };
    if (!recipe || !repairs) return;
    const latest = this.pending?.recipe.file.id === recipe.file.id ? this.pending.recipe.choices : null;
    const choices = amendment(/** @type {Choices} */ (latest ?? repairs.choices));
    return this.load({ ...recipe, choices, isAmended: true });
  }

  /** @type {(recipe: Recipe, first?: (signal: AbortSignal) => Promise<unknown>) => Promise<unknown>} */
  load(recipe, first) {
    this.pending?.controller.abort();
    const controller = new AbortController();
    const { signal } = controller;
    const arriving = recipe.isAmended ? undefined : recipe.newRows;
    const { name } = arriving ?? recipe.file;
    this.pending = { recipe, controller };
    if (!this.saved.token) this.save({ token: randomKey() });
    this.report(first ? "Sending the file" : "Reading the file");
    const attempt = async () => {
      await first?.(signal);
      const review = await this.build(recipe, signal, ([, status]) => this.report(status));
      this.pending = null;
      this.save({ recipe, review });
      keepCopies([recipe.file.id, recipe.newRows?.id ?? null]);
      this.report("");
      for (const type of ["change", "load"]) this.dispatchEvent(new Event(type));
    };
    this.loading = attempt().catch((error) => {
      if (signal.aborted) return;
      this.pending = null;
      const cause = first && hasStatus(error, 0) ? INTERRUPTED : messageOf(error);
      this.report("", { name, cause, recipe, repairs: arriving ? null : error.details?.repairs });
    });
    return this.loading;
  }

  /** Have the server make the table again. Requests that find it gone together share one try. */
  restore() {
    this.restoring ??= this.loading
      .then(() => this.saved.recipe && this.build(this.saved.recipe))
      .catch(async (error) => {
        // With no file, or one that no longer makes a table, no later try could succeed.
        if (hasStatus(error, 410, 422)) await this.discard();
        throw error;
      })
      .finally(() => {
        this.restoring = null;
      });
    return this.restoring;
  }

  /** @type {(recipe: Recipe, signal?: AbortSignal, onProgress?: (progress: Progress) => void) => Promise<Review>} */
  async build({ file, choices, newRows, isAmended }, signal, onProgress) {
    const options = { params: { token: this.saved.token }, signal, onProgress };
    const ask = () => put("upload/table", { file: file.id, choices, newRows: newRows?.id ?? null, isAmended }, options);
    try {
      return await ask();
    } catch (error) {
      if (!hasStatus(error, 410)) throw error;
      for (const source of [file, newRows]) if (source && "isDurable" in source) await this.send(source, signal);
      return ask();
    }
  }

  /** @type {(source: Source, signal?: AbortSignal) => Promise<unknown>} */
  async send({ id, name }, signal) {
    const body = await loadCopy(id);
    if (!body) throw new RequestError(`This tab has no copy of “${name}”. Bring the file again.`, 410);
    return request("upload/file", { method: "PUT", params: { token: this.saved.token, file: id, name }, body, signal });
  }

  /** Let go of it in this tab. */
  discard() {
    this.pending?.controller.abort();
    this.pending = null;
    this.save({ recipe: null, review: null });
    this.report("");
    this.dispatchEvent(new Event("change"));
    return keepCopies([]);
  }

  async forget() {
    const params = { token: this.saved.token };
    await Promise.all([this.discard(), request("upload", { method: "DELETE", params })]);
  }
}

export const uploadedTable = new UploadedTable();
