// Which job is shown, and the ways from one to another.

import { element, markUnless } from "../../src/explain/page/dom.js";
import { COLOURS } from "../../src/explain/page/paint.js";
import { readJob, writeJob } from "./address.js";
import { cancel } from "./engine.js";
import { input } from "./input.js";
import "./ladder.js";
import { checkMoves, trace } from "./moves.js";
import { play } from "./play.js";
import { showPush } from "./push.js";
import "./solve.js";
import "./why.js";

const JOBS = ["solve", "play", "push", "why", "moves", "ladder"];

/** @param {string | null} wanted */
function show(wanted) {
  const job = JOBS.find(each => each === wanted) ?? JOBS[0];
  cancel();
  markUnless("hidden", Object.fromEntries(JOBS.map(each => [each, each === job])));
  for (const each of JOBS) element(`to-${each}`).ariaCurrent = each === job ? "page" : null;
  // The jobs that need the input each have a slot for its one panel.
  element(job).querySelector(".input-slot")?.append(element("input-panel"));
  document.title = `${element(`to-${job}`).textContent} · amphibox`;
  if (job === "play") play();
  if (job === "push") showPush();
}

/** @param {string} job */
function go(job) {
  writeJob(job);
  show(job);
}

/** @param {string} job It is reached by a button that it hides, so it takes the focus. */
function enter(job) {
  go(job);
  element(job).querySelector("h2")?.focus();
}

for (const job of JOBS) element(`to-${job}`).onclick = () => go(job);
element("play-input").onclick = () => {
  if (input.recognised?.diagram) play(input.recognised.diagram);
  enter("play");
};
element("why-input").onclick = () => enter("why");
element("own-burrow").onclick = () => {
  go("solve");
  input.field.area.focus();
};
element("check-game").onclick = () => {
  trace.setText("");
  enter("moves");
  checkMoves();
};
input.listeners.push(() => element("check-game").hidden = !input.refused?.isGame);

// A file that is dropped anywhere is taken, and not opened in place of the page.
document.ondragover = event => event.preventDefault();
document.ondrop = event => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  const isOnInput = event.target instanceof Node && element("input-panel").contains(event.target);
  if (!element("moves").hidden && !isOnInput) return trace.setFile(file);
  if (element("input-panel").closest("[hidden]")) go("solve");
  input.field.setFile(file);
};

for (const [name, colour] of Object.entries(COLOURS)) document.body.style.setProperty(`--board-${name}`, colour);
window.onhashchange = () => show(readJob());
show(readJob());
