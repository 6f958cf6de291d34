// Scenes over HTTP, with a cache that lasts as long as the page.

import { addressOfStep, keyOf } from "./address.js";
import { BoundedCache } from "./cache.js";
import { messageOf } from "./dom.js";
import { hasStatus, request } from "./http.js";
import { unpack } from "./lecture_file.js";

/** @import { Address, Client, Listeners, Params, Scene } from "./types.js" */
/** @import { UploadedTable } from "../upload/table.js" */

/** Of JSON, for all the scenes that are kept. */
const MOST_BYTES = 16e6;
const EFFORTS = {
  cached: { prefetch: "cached" },
  draft: { prefetch: "idle", draft: "true" },
  whole: { prefetch: "idle" },
};
/** The routes' own parameters, which an address must not set. The server's list is RESERVED. */
const RESERVED = ["token", "table", "prefetch", "draft", "download", "chart", "figure"];

/** @implements {Client} */
export class HttpClient {
  /** @type {BoundedCache<{ scene: Scene, bytes: number }>} */
  scenes = new BoundedCache(MOST_BYTES);
  lecture = unpack;

  /**
   * @param {UploadedTable} table
   * @param {(release: string) => void} onRelease Hears which release made each scene.
   */
  constructor(table, onRelease) {
    this.table = table;
    this.onRelease = onRelease;
    table.addEventListener("change", () => this.scenes.clear());
  }

  /** @type {Client["cached"]} */
  cached(address, orDraft) {
    const scene = this.scenes.get(keyOf(address))?.scene;
    return orDraft || !scene?.isDraft ? scene : undefined;
  }

  /** @type {Client["scene"]} */
  async scene(address, listeners) {
    const hadTable = Boolean(this.table.review);
    try {
      return await this.withTable(listeners, (params) => this.getScene(address, params, listeners));
    } catch (error) {
      if (!hadTable || !hasStatus(error, 403, 409, 410, 413, 422, 503)) throw error;
      // Without its table, a view about one asks for the file. It never shows other data.
      const scene = await this.getScene(address, {}, listeners);
      listeners.onNotice?.(`Your table could not be brought back. ${messageOf(error)}`);
      return scene;
    }
  }

  /** @type {Client["prefetch"]} */
  async prefetch(address, signal, effort) {
    const params = { ...this.table.params, ...EFFORTS[effort] };
    return this.cached(address, effort === "draft") ?? this.getScene(address, params, { signal });
  }

  /** @type {(address: Address, which: Params, listeners: Listeners) => Promise<File>} */
  async file(address, which, listeners) {
    const get = (/** @type {Params} */ params) => this.get("file", address, { ...which, ...params }, listeners);
    const { content, headers } = await this.withTable(listeners, get);
    return new File([content], headers.get("content-disposition")?.split('"')[1] ?? "forest-lab");
  }

  /**
   * A server that has restarted, or dropped an idle table, is sent it again.
   * @type {<T>(listeners: Listeners, get: (params: Params) => Promise<T>) => Promise<T>}
   */
  async withTable(listeners, get) {
    try {
      return await get(this.table.params);
    } catch (error) {
      if (!hasStatus(error, 410)) throw error;
      listeners.onProgress?.([0, "Sending your table again"]);
      await this.table.restore();
      return get(this.table.params);
    }
  }

  /** @type {(address: Address, params: Params, listeners: Listeners) => Promise<Scene>} */
  async getScene(address, params, listeners) {
    const { json: scene, content, headers } = await this.get("scene", address, params, listeners);
    if (!scene) return scene;
    this.onRelease(scene.release);
    // A proxy may hide the size, and gzip leaves about a fifth.
    scene.bytes = Number(headers.get("content-length")) || content.byteLength / 5;
    if (params.table === this.table.params.table && !(scene.isDraft && this.cached(address))) {
      for (const each of [address, addressOfStep(scene.step, scene.link)]) {
        this.scenes.put(keyOf(each), { scene, bytes: content.byteLength });
      }
    }
    return scene;
  }

  /** @type {(route: string, address: Address, params: Params, listeners: Listeners) => ReturnType<typeof request>} */
  get(route, { page, settings }, params, listeners) {
    const own = Object.fromEntries(Object.entries(settings).filter(([key]) => !RESERVED.includes(key)));
    return request(`${route}/${page}`, { ...listeners, params: { ...own, ...params } });
  }
}
