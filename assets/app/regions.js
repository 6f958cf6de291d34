// A map in words, as charts/describing.py has it for the charts.

const PLACES = ["lower left", "bottom", "lower right", "left", "middle", "right", "upper left", "top", "upper right"];
/** Each ninth of the map is looked at in this many rows and columns. */
const SAMPLES = 8;
const LIST = new Intl.ListFormat("en-GB");

/**
 * Which class wins in which ninths of a map. `winnerAt` takes a place from 0 to 1, across and up.
 * @type {(names: string[], winnerAt: (x: number, y: number) => number) => string}
 */
export function regionsText(names, winnerAt) {
  const leaders = PLACES.map((_, ninth) => {
    const wins = names.map(() => 0);
    for (let i = 0; i < SAMPLES ** 2; i++) {
      const [x, y] = [i % SAMPLES, Math.floor(i / SAMPLES)].map((sample) => (sample + 0.5) / SAMPLES);
      wins[winnerAt(((ninth % 3) + x) / 3, (Math.floor(ninth / 3) + y) / 3)]++;
    }
    return wins.indexOf(Math.max(...wins));
  });
  const sentences = [...new Set(leaders)].map((leader) => {
    const places = PLACES.filter((_, ninth) => leaders[ninth] === leader);
    return `${names[leader]} leads ${places.length < PLACES.length ? `at the ${LIST.format(places)}` : "in every part"}.`;
  });
  return sentences.join(" ");
}
