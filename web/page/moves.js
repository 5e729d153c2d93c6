// Check my moves: what `verify` says of a trace, on the replay.

import { element, make } from "../../src/explain/page/dom.js";
import { cancel, quick, search } from "./engine.js";
import { Field } from "./field.js";
import { input } from "./input.js";
import { fill, refusal, report, verdict, viewer } from "./output.js";

const NEEDS_INPUT = "The boards of a warehouse need its input too.";

function forget() {
  cancel();
  element("moves-verdict").replaceChildren();
}

export const trace = new Field("trace", forget);

async function check() {
  await input.ready;
  // A game of a burrow begins with its own input, so it may stand alone in either field.
  const game = input.refused?.isGame ? input.field.content : null, moves = trace.content ?? game;
  if (input.refused && !game) return [verdict("open", "First mend the input, or clear it.")];
  if (!moves) return [verdict("open", "First give the boards or diagrams of your game.")];
  // One board alone would pass for an input with no moves, and so for a right game of it.
  const alone = input.field.content ? null : await quick.ask("recognise", moves).catch(() => null);
  if (alone && !alone.diagram) return [verdict("open", NEEDS_INPUT)];
  const found = await search("Checking the moves…", engine => engine.ask("verify", input.field.content ?? moves, moves));
  if (!found.page) return [...report(found.report), ...found.noPage ? [refusal(found.noPage)] : []];
  const asText = make("details", "");
  asText.append(make("summary", "The verdict as text"), ...report(found.report));
  element("announcer").textContent = found.report.split("\n")[0];
  return [viewer(found.page), asText];
}

export function checkMoves() {
  return fill("moves-verdict", check, async refused => [
    ...await (trace.content ? trace : input.field).mark(refused),
    ...input.field.content ? [] : [make("p", NEEDS_INPUT)],
  ]);
}

element("check-moves").onclick = checkMoves;
input.listeners.push(() => element("moves-verdict").replaceChildren());
