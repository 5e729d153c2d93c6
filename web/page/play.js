// Play the burrow: the game, its history and its hints. The library says what every pick does.

import { element, enable, find, make } from "../../src/explain/page/dom.js";
import { readGame, writeGame } from "./address.js";
import { drawBurrow } from "./burrow-board.js";
import { Cancelled, Refusal, quick, randomSeed, search } from "./engine.js";
import { Grid } from "./grid.js";
import { SAMPLE_SEED } from "./input.js";
import { button, copies, queue, refusal, row, sentence, verdict } from "./output.js";

/** @import { Game } from "./address.js" */
/** @import { Hint, Move, Position } from "./types.js" */

const inTurn = queue("said"), grid = new Grid(element("burrow"), index => inTurn(() => pick(index)));
const coach = find("coach", HTMLInputElement);

/** @type {Game | null} */
let game = null;
/** @type {Position} */
let position;
/** @type {Move[][]} For each part, the moves that were undone, the next first. */
let undone = [[], []];
/** @type {number | null} */
let picked = null;
/** @type {Promise<Hint | null> | null} The search of this position, unless it was cancelled or refused. */
let pending = null;
/** @type {Hint | null} */
let hint = null;
/** How many steps of the hint are shown. */
let hinted = 0;

const made = () => game?.moves[game.part - 1] ?? [];
const say = (/** @type {string} */ words) => element("said").textContent = words;

function draw() {
  const next = hint?.next, marked = next ? [next.from, next.to].slice(0, hinted) : [];
  drawBurrow(grid, position, picked, marked, made().at(-1));
  element("hint").textContent = hinted === 0 ? "Hint" : "Where?";
  enable({ undo: made().length, restart: made().length, redo: undone[(game?.part ?? 1) - 1].length, hint: !position.sorted && hinted < 2 });
}

function showProspect() {
  if (!hint) return;
  const { prospect, gaveUp, lastLive, onDeadEnd } = hint, onLeast = coach.checked ? hint.onLeastEnergy : null;
  const words = [onDeadEnd, onLeast].filter(Boolean).join(" "), ways = [];
  const backTo = (/** @type {string} */ label, /** @type {number} */ moves) => button(label, () => inTurn(async () => {
    await keep(moves);
    grid.buttons.find(cell => cell.tabIndex === 0)?.focus();
  }));
  if (lastLive !== null) ways.push(backTo("Back to the last live position", lastLive));
  if (onLeast && gaveUp && gaveUp - 1 !== lastLive) ways.push(backTo(`Back to before move ${gaveUp}`, gaveUp - 1));
  const grade = prospect === "best" ? "right" : prospect === "dead" ? "wrong" : "open";
  element("prospect").replaceChildren(...words ? [verdict(grade, words), row(...ways)] : []);
  [...element("steps").children].forEach((step, index) => step.classList.toggle("gave-up", Boolean(onLeast) && index + 1 === gaveUp));
}

async function analyse() {
  if (!game) return null;
  const { diagram, part } = game, moves = made(), analysed = position;
  try {
    const found = await search("Searching this position…", engine => engine.ask("hint", diagram, part, moves));
    if (analysed !== position) return null;
    hint = found;
    showProspect();
    return hint;
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof Cancelled)) throw error;
    const shown = error instanceof Refusal ? refusal(error.details) : verdict("open", "This position was not searched. Hint tries again.");
    if (analysed !== position) return null;
    element("prospect").replaceChildren(shown);
    return pending = null;
  }
}

/**
 * Shows a game, if the library takes it.
 * @param {Game} wanted
 */
async function show(wanted) {
  position = await quick.ask("position", wanted.diagram, wanted.part, wanted.moves[wanted.part - 1]);
  find("link", HTMLInputElement).value = writeGame(wanted, Boolean(game) && game?.diagram !== wanted.diagram);
  [game, picked, hint, hinted, coach.checked] = [wanted, null, null, 0, wanted.coach];
  for (const part of [1, 2]) element(`part-${part}`).ariaPressed = String(part === game.part);
  element("parts").hidden = !position.hasPart2;
  element("total").textContent = String(position.total);
  element("steps").replaceChildren(...position.steps.map(step => make("li", step)));
  find("diagrams", HTMLTextAreaElement).value = position.diagrams;
  element("prospect").replaceChildren();
  const last = position.steps.length ? `Move ${position.steps.length}: ${position.steps.at(-1)}.` : "Pick an amphipod, and then where it goes.";
  say(position.sorted ? `Everyone is home, for ${position.total} energy.` : last);
  draw();
  pending = analyse();
}

/**
 * @param {Move[]} moves
 * @param {Move[]} future
 */
async function setMoves(moves, future) {
  if (!game) return;
  const index = game.part - 1;
  await show({ ...game, moves: game.moves.with(index, moves) });
  undone[index] = future;
  draw();
}

/** @param {number} count How many moves are to stand. The rest can be made again. */
function keep(count) {
  const all = [...made(), ...undone[(game?.part ?? 1) - 1]];
  if (count >= 0 && count <= all.length && count !== made().length) return setMoves(all.slice(0, count), all.slice(count));
}

/** @param {number | null} index */
function pick(index) {
  const place = index === null ? null : position.places[index];
  const outcome = index === null || picked === null ? null : position.places[picked].picks?.[index];
  if (outcome && "why" in outcome) return say(outcome.why);
  if (outcome && picked !== null) return setMoves([...made(), [picked, outcome.to]], []);
  picked = place?.who && index !== picked ? index : null;
  const ways = new Set(place?.picks?.flatMap(it => it && "to" in it ? [it.to] : [])).size;
  if (picked === null) say("Pick an amphipod, and then where it goes.");
  else say(`This ${place?.who} can go ${ways ? `to ${ways} place${ways === 1 ? "" : "s"}` : "nowhere. Pick a place to learn why"}.`);
  draw();
}

async function giveHint() {
  const asked = position, found = await (pending ??= analyse());
  if (!found || asked !== position || position.sorted) return;
  if (!found.next) return say(found.onDeadEnd ?? "");
  hinted = Math.min(2, hinted + 1);
  const lesser = found.prospect === "dearer" ? "The least energy is out of reach, but this is the best from here. " : "";
  say(lesser + [found.next.who, found.next.whither].slice(0, hinted).join(" "));
  draw();
}

/**
 * Starts on a burrow, unless it is the one being played.
 * @param {string} diagram
 */
function start(diagram) {
  if (diagram === game?.diagram) return;
  undone = [[], []];
  return show({ diagram, part: 1, moves: [[], []], coach: coach.checked });
}

/** Takes up the game in the address, if there is one. If it is damaged, this gives the cause instead. */
async function adopt() {
  const linked = readGame();
  if (linked === null || typeof linked === "string") return linked;
  if (JSON.stringify(linked) === JSON.stringify(game)) return null;
  try {
    for (const [index, moves] of linked.moves.entries()) {
      if (moves.length || index + 1 === linked.part) await quick.ask("position", linked.diagram, index + 1, moves);
    }
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
  [game, undone, pending] = [linked, [[], []], null];
  return null;
}

/** @param {string} [diagram] A burrow to play. Without one, the game so far goes on. */
export const play = diagram => inTurn(async () => {
  const fault = await adopt();
  if (!game || diagram) await start(diagram ?? await quick.ask("generate", "burrow", SAMPLE_SEED));
  if (game && !pending) await show(game);
  if (fault && !diagram) say(sentence(`the game in this link cannot be opened: ${fault}`));
});

const ACTIONS = {
  "undo": () => keep(made().length - 1),
  "redo": () => keep(made().length + 1),
  "restart": () => keep(0),
  // Moves need not wait for a long search, so this is not waited for.
  "hint": () => void giveHint(),
  "part-1": () => game && show({ ...game, part: 1 }),
  "part-2": () => game && show({ ...game, part: 2 }),
  "another": async () => start(await quick.ask("generate", "burrow", randomSeed())),
};
for (const [id, action] of Object.entries(ACTIONS)) element(id).onclick = () => inTurn(action);
coach.onchange = () => {
  const { checked } = coach;
  inTurn(() => game && show({ ...game, coach: checked }));
};
document.addEventListener("keydown", event => {
  if (element("play").hidden) return;
  const key = event.key.toLowerCase(), isCommand = event.ctrlKey || event.metaKey;
  if (key === "escape") inTurn(() => pick(null));
  if (!isCommand || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  inTurn(key === "y" || event.shiftKey ? ACTIONS.redo : ACTIONS.undo);
});
copies("copy-diagrams", find("diagrams", HTMLTextAreaElement));
copies("copy-link", find("link", HTMLInputElement));
