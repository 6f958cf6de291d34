// A ZIP archive. Browsers write only gzip, but that has the same deflated bytes, checksum and size.

import { through } from "../app/bytes.js";

const GZIP = { header: 10, trailer: 8 };
const [VERSION, DEFLATED, JANUARY_1_1980] = [20, 8, 33];

// The fields are little-endian.
const short = (/** @type {number[]} */ ...values) => new Uint8Array(values.flatMap((value) => [value, value >> 8]));
const long = (/** @type {number[]} */ ...values) => short(...values.flatMap((value) => [value, value >> 16]));

/** The names are ASCII. @param {Record<string, BlobPart>} files */
export async function zip(files) {
  let [entries, directory] = [new Blob(), new Blob()];
  for (const [name, content] of Object.entries(files)) {
    const gzip = await through(content, new CompressionStream("gzip")).blob();
    const [data, trailer] = [gzip.slice(GZIP.header, -GZIP.trailer), gzip.slice(-GZIP.trailer)];
    const [checksum, size] = [trailer.slice(0, 4), trailer.slice(4)];
    const facts = [
      short(VERSION, 0, DEFLATED, 0, JANUARY_1_1980),
      checksum,
      long(data.size),
      size,
      short(name.length, 0),
    ];
    directory = new Blob([
      directory,
      "PK\x01\x02",
      short(VERSION),
      ...facts,
      short(0, 0, 0),
      long(0, entries.size),
      name,
    ]);
    entries = new Blob([entries, "PK\x03\x04", ...facts, name, data]);
  }
  const count = Object.keys(files).length;
  return new Blob([
    entries,
    directory,
    "PK\x05\x06",
    short(0, 0, count, count),
    long(directory.size, entries.size),
    short(0),
  ]);
}
