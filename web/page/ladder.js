// See the ladder: each rung's time on this device, as bars.

import { element, make } from "../../src/explain/page/dom.js";
import { randomSeed, search } from "./engine.js";
import { fill } from "./output.js";

/** @import { Puzzle } from "./types.js" */
/** @typedef {{ engine: string, idea: string, inputs: number, seconds: number }} Rung */

/** The rungs take turns in each round. One more comes first, in which the browser compiles them. */
const ROUNDS = 5;

const digits = (/** @type {number} */ value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** @param {number} seconds */
function duration(seconds) {
  return seconds >= 1 ? `${digits(seconds)} s` : seconds >= 1e-3 ? `${digits(seconds * 1e3)} ms` : `${digits(seconds * 1e6)} µs`;
}

/**
 * @param {Puzzle} puzzle
 * @param {Rung[]} rungs
 */
function drawBars(puzzle, rungs) {
  const times = rungs.map(rung => rung.seconds / rung.inputs), slowest = Math.max(...times);
  element(`bars-${puzzle}`).replaceChildren(...rungs.map(({ engine, idea, inputs }, index) => {
    const [item, name, bar] = [make("li", ""), make("div", ` ${idea}`), make("div", "")];
    name.prepend(make("code", engine));
    bar.className = "bar";
    bar.style.width = `${100 * times[index] / slowest}%`;
    const gain = index ? `, ${digits(times[0] / times[index])}× as fast as ${rungs[0].engine}` : "";
    const figures = make("div", `${gain} (${inputs.toLocaleString("en")} inputs)`);
    figures.prepend(make("strong", duration(times[index])));
    item.append(name, bar, figures);
    return item;
  }));
}

element("time").onclick = () => fill("ladder-status", () => search("Timing the rungs…", async engine => {
  const puzzles = /** @type {Puzzle[]} */ (["warehouse", "burrow"]);
  for (const puzzle of puzzles) element(`bars-${puzzle}`).replaceChildren();
  for (const puzzle of puzzles) {
    const rungs = (await engine.ask("rungs", puzzle)).map(rung => ({ ...rung, inputs: 0, seconds: 0 }));
    for (let round = 0; round <= ROUNDS; round++) {
      const seed = randomSeed();
      for (const rung of rungs) {
        const { inputs, seconds } = await engine.ask("timeRung", puzzle, rung.engine, seed);
        if (round === 0) continue;
        rung.inputs += inputs;
        rung.seconds += seconds;
      }
      if (round > 0) drawBars(puzzle, rungs);
    }
  }
  return [make("p", `Done. Each figure is the mean for one input over ${ROUNDS} rounds, from bytes to both answers.`)];
}));
