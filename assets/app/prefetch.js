// Fetching ahead: a slider's stops before the drag, and the next step before Next.

import { changed, keyOf } from "./address.js";

/** @import { Address, Client } from "./types.js" */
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
  /** @type {{ slider: Slider, compute: boolean, controller: AbortController } | null} */
  stops = null;
  /** @type {{ key: string, controller: AbortController } | null} */
  next = null;

  /**
   * @param {Client} client
   * @param {() => void} onChange Called when a stop has come, and when the fetching starts or ends.
   */
  constructor(client, onChange) {
    this.client = client;
    this.onChange = onChange;
  }

  /** Nearest first. @type {(address: Address, slider: Slider, compute: boolean) => Promise<void>} */
  async fetchStops(address, slider, compute) {
    if (this.stops?.slider === slider && this.stops.compute === compute) return;
    this.cancelStops();
    const controller = new AbortController();
    this.stops = { slider, compute, controller };
    const { key, stops } = slider.widget;
    const at = (/** @type {number} */ value) => changed(address, { [key]: value });
    const distance = (/** @type {number} */ value) => Math.abs(slider.placeOf(value) - slider.placeOf(slider.value));
    const spent = () => stops.reduce((sum, value) => sum + (this.client.cached(at(value))?.bytes ?? 0), 0);
    const missing = stops.filter((value) => !this.client.cached(at(value)));
    const work = async () => {
      while (missing.length && spent() < MOST_BYTES_A_SLIDER && !controller.signal.aborted) {
        const [nearest] = missing.sort((a, b) => distance(a) - distance(b)).splice(0, 1);
        await this.client.prefetch(at(nearest), controller.signal, compute);
        this.onChange();
      }
    };
    this.onChange();
    await Promise.allSettled(Array.from({ length: compute ? AT_ONCE : 1 }, work));
    if (this.stops?.controller === controller) this.cancelStops();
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
    if (address && next) await this.client.prefetch(address, next.controller.signal, true).catch(() => {});
    if (this.next === next) this.next = null;
  }
}
