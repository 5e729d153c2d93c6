// Why is my answer wrong: what `check --answer` says of a number.

import { element, find } from "../../src/explain/page/dom.js";
import { search } from "./engine.js";
import { input } from "./input.js";
import { button, fill, replay, report, row, verdict } from "./output.js";

async function check() {
  await input.ready;
  const { content } = input.field;
  if (!content || !input.recognised) return [verdict("open", "First give the input that the number is for.")];
  const answer = find("number", HTMLInputElement).value, asked = Number(find("which", HTMLSelectElement).value);
  const found = await search("Trying the known mistakes…", engine => engine.ask("checkAnswer", content, answer, asked));
  const [headline, ...rest] = found.report.split("\n");
  const replays = found.parts.flatMap(({ part, mistakes }) =>
    [...new Set(mistakes.map(mistake => mistake.first_move))].flatMap(move => move
      ? [button(`Replay move ${move} of part ${part}, with the right answer`, () => replay("why-replay", content, part, move))]
      : []));
  return [verdict(found.right ? "right" : "wrong", headline), ...report(rest.join("\n")), row(...replays)];
}

element("why-form").onsubmit = event => {
  event.preventDefault();
  element("why-replay").replaceChildren();
  fill("why-verdict", check);
};

input.listeners.push(() => {
  for (const id of ["why-verdict", "why-replay"]) element(id).replaceChildren();
});
