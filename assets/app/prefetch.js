// Fetching ahead: a slider's stops before the drag, and the next step before Next.

import { changed, keyOf } from "./address.js";

/** @import { Address, Client, Effort, Scene } from "./types.js" */
/** @import { Slider } from "./slider.js" */

/** A class shares one wireless network. */
const MOST_BYTES_A_SLIDER = 900_000;
/**
 * A browser opens six connections to a server, and a real move must find one free. Until a slider is touched, one is
 * enough.
 */
const AT_ONCE = 2;

/** A failure here goes unreported, since the request that a real move makes will meet it too. */
export class Prefetcher {
  /** @type {{ slider: Slider, compute: boolean, controller: AbortController, isDone: boolean } | null} */
  stops = null;
  /** @type {{ key: string, controller: AbortController } | null} */
  next = null;

  /**
   * @param {Client} client
   * @param {() => void} onChange Called when a stop has come, and when the fetching starts or ends.
   * @param {(scenes: Scene[]) => void} onStops Given a slider's stops, nearest first, once they are in.
   */
  constructor(client, onChange, onStops) {
    this.client = client;
    this.onChange = onChange;
    this.onStops = onStops;
  }

  /**
   * Nearest first, and every stop's quick pictures before any slow one.
   * @type {(address: Address, slider: Slider, compute: boolean) => Promise<void>}
   */
  async fetchStops(address, slider, compute) {
    if (this.stops?.slider === slider && this.stops.compute === compute) return;
    this.cancelStops();
    const [controller, { client }] = [new AbortController(), this];
    const job = { slider, compute, controller, isDone: false };
    this.stops = job;
    const [{ key }, stops] = [slider.widget, slider.reach];
    const at = (/** @type {number} */ value) => changed(address, { [key]: value });
    const inHand = () => slider.nearestFirst([...stops]).flatMap((value) => client.cached(at(value), true) ?? []);
    const spent = () => inHand().reduce((sum, { bytes = 0 }) => sum + bytes, 0);
    this.onChange();
    for (const effort of /** @type {Effort[]} */ (compute ? ["draft", "whole"] : ["cached"])) {
      const missing = stops.filter((value) => !client.cached(at(value), effort === "draft"));
      const work = async () => {
        while (missing.length && spent() < MOST_BYTES_A_SLIDER && !controller.signal.aborted) {
          const [nearest] = slider.nearestFirst(missing).splice(0, 1);
          await client.prefetch(at(nearest), controller.signal, effort);
          this.onChange();
        }
      };
      await Promise.allSettled(Array.from({ length: compute ? AT_ONCE : 1 }, work));
      if (controller.signal.aborted) return;
      this.onStops(inHand());
    }
    job.isDone = true;
    this.onChange();
  }

  get isFetching() {
    return this.stops?.isDone === false;
  }

  cancelStops() {
    if (!this.stops) return;
    this.stops.controller.abort();
    this.stops = null;
    this.onChange();
  }

  /** @param {Address | null} address */
  async fetchNext(address) {
    if (address && this.next?.key === keyOf(address)) return;
    this.next?.controller.abort();
    const next = address && { key: keyOf(address), controller: new AbortController() };
    this.next = next;
    if (address && next) await this.client.prefetch(address, next.controller.signal, "whole").catch(() => {});
    if (this.next === next) this.next = null;
  }
}
