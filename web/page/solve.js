// Solve: the answers, once they are asked for, and a replay of either part.

import { element, make } from "../../src/explain/page/dom.js";
import { search } from "./engine.js";
import { input } from "./input.js";
import { button, fill, replay } from "./output.js";

/** @import { Answer } from "./types.js" */

const REASONS = { "unsolvable": "No solution", "not-applicable": "No such part" };

/**
 * @param {Blob} content
 * @param {Answer} answer
 * @param {number} part
 */
function card(content, answer, part) {
  const made = Object.assign(make("div", ""), { className: "answer" });
  made.append(make("span", `Part ${part}`), make("strong", typeof answer === "number" ? String(answer) : REASONS[answer]));
  if (typeof answer === "number") made.append(button(`Replay part ${part}`, () => replay("replay", content, part, 0)));
  return made;
}

element("reveal").onclick = () => fill("answers", async () => {
  const { content } = input.field;
  if (!content) return [];
  const answers = await search("Solving…", engine => engine.ask("solve", content));
  return answers.map((answer, index) => card(content, answer, index + 1));
});

input.listeners.push(() => {
  element("solve-steps").hidden = !input.recognised;
  element("play-input").hidden = !input.recognised?.diagram;
  for (const id of ["answers", "replay"]) element(id).replaceChildren();
});
