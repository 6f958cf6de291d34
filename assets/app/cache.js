// A cache that is bounded in bytes, so that a long visit cannot fill a phone's memory.

/**
 * The least recently used go first.
 * @template {{ bytes: number }} Entry
 */
export class BoundedCache {
  /** @type {Map<string, Entry>} */
  entries = new Map();
  bytes = 0;

  /** @param {number} mostBytes */
  constructor(mostBytes) {
    this.mostBytes = mostBytes;
  }

  /** @param {string} key */
  get(key) {
    const entry = this.entries.get(key);
    if (entry) this.put(key, entry);
    return entry;
  }

  /** @type {(key: string, entry: Entry) => void} */
  put(key, entry) {
    this.delete(key);
    this.entries.set(key, entry);
    this.bytes += entry.bytes;
    for (const oldest of this.entries.keys()) {
      if (this.bytes <= this.mostBytes) break;
      this.delete(oldest);
    }
  }

  /** @param {string} key */
  delete(key) {
    this.bytes -= this.entries.get(key)?.bytes ?? 0;
    this.entries.delete(key);
  }

  clear() {
    this.entries.clear();
    this.bytes = 0;
  }
}
