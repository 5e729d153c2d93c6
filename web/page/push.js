// Try a push: a small warehouse that is drawn and driven. The library makes every move.

import { element, enable, find } from "../../src/explain/page/dom.js";
import { draw, resize, sizeOf } from "./drawing.js";
import { quick } from "./engine.js";
import { Grid } from "./grid.js";
import { copies, queue } from "./output.js";

/** @import { Tool } from "./drawing.js" */

const NARROW = "#########\n#.......#\n#.@OO...#\n#...O.#.#\n#...O...#\n#.......#\n#########\n";
const WIDE = "##############\n##..........##\n##....#.....##\n##..........##\n##..[][]....##\n##...[].....##\n##....@.....##\n##############\n";

/** @type {Record<string, string>} */
const NAMES = { "#": "wall", ".": "floor", "@": "robot", "O": "box", "[": "left half of a box", "]": "right half of a box" };

/** @type {Record<string, string>} */
const MOVES = { ArrowLeft: "<", ArrowRight: ">", ArrowUp: "^", ArrowDown: "v" };

/** @type {Tool[]} */
const TOOLS = ["box", "wall", "robot", "floor"];

const inTurn = queue("turn"), grid = new Grid(element("warehouse"), index => inTurn(() => paint(index)));
const sizes = { columns: find("columns", HTMLSelectElement), rows: find("rows", HTMLSelectElement) };

/** For the narrow map and for the wide one, each state so far. The last is shown. */
const histories = [NARROW, WIDE].map(start => [{ start, moves: "" }]);
let wide = false, tool = TOOLS[0];
/** The map after the moves. */
let picture = "";

const history = () => histories[Number(wide)];
const state = () => history()[history().length - 1];

export const showPush = () => inTurn(show);

async function show() {
  const { start, moves } = state(), driven = await quick.ask("drive", `${start}\n${moves}\n`);
  picture = driven.picture;
  const cells = picture.trimEnd().split("\n").flatMap((line, row) => [...line].map((symbol, column) => ({ symbol, row, column })));
  grid.layOut(cells).forEach((cell, index) => {
    const { symbol, row, column } = cells[index];
    cell.dataset.symbol = symbol;
    cell.ariaLabel = `${NAMES[symbol]}, row ${row}, column ${column}`;
  });
  const size = sizeOf(picture), robot = `The robot is at row ${driven.robot[0]}, column ${driven.robot[1]}.`;
  element("turn").textContent = driven.turn ? `Move ${moves.length}: ${driven.turn}. ${robot}` : robot;
  const answers = driven.answers.flatMap((answer, index) => typeof answer === "number" ? [`Part ${index + 1}: ${answer}\n`] : []);
  const withAnswers = find("with-answers", HTMLInputElement).checked;
  find("test", HTMLTextAreaElement).value = withAnswers ? `${driven.input.trimEnd()}\n\n${answers.join("")}` : driven.input;
  const options = (/** @type {number} */ least, /** @type {number} */ step) =>
    Array.from({ length: 10 }, (_, index) => new Option(String(least + step * index)));
  sizes.columns.replaceChildren(...wide ? options(8, 2) : options(4, 1));
  sizes.rows.replaceChildren(...options(3, 1));
  [sizes.columns.value, sizes.rows.value] = [String(size.columns), String(size.rows)];
  const pressed = { narrow: !wide, wide, ...Object.fromEntries(TOOLS.map(each => [`tool-${each}`, each === tool])) };
  for (const [id, value] of Object.entries(pressed)) element(id).ariaPressed = String(value);
  enable({ "push-undo": history().length > 1, "push-restart": moves });
}

/**
 * @param {string} start
 * @param {string} moves
 */
function go(start, moves) {
  history().push({ start, moves });
  return show();
}

/** @param {number} index What is drawn on is the map as it stands, which becomes the start. */
function paint(index) {
  const drawn = draw(picture, wide, tool, grid.spots[index]);
  if (drawn !== picture) return go(drawn, "");
}

const drive = (/** @type {string} */ move) => go(state().start, state().moves + move);

/** @type {Record<string, () => unknown>} What each button does, before the map is shown again. */
const SETTINGS = {
  "narrow": () => wide = false,
  "wide": () => wide = true,
  "with-answers": () => {},
  "push-undo": () => history().length > 1 && history().pop(),
  "push-restart": () => state().moves && history().push({ ...state(), moves: "" }),
  ...Object.fromEntries(TOOLS.map(each => [`tool-${each}`, () => tool = each])),
};
for (const [id, change] of Object.entries(SETTINGS)) {
  element(id).onclick = () => void inTurn(() => {
    change();
    return show();
  });
}
for (const [key, move] of Object.entries(MOVES)) element(key).onclick = () => inTurn(() => drive(move));
for (const [name, field] of Object.entries(sizes)) {
  field.onchange = () => {
    const value = Number(field.value);
    inTurn(() => go(resize(picture, wide, { ...sizeOf(picture), [name]: value }), ""));
  };
}

// A mouse draws without taking the focus into the map, so the arrow keys still drive.
element("warehouse").onmousedown = event => {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
};
element("warehouse").onpointerover = element("warehouse").onpointerdown = event => {
  const index = grid.buttons.findIndex(cell => cell === event.target);
  const draws = event.pointerType === "mouse" && event.buttons === 1 && !(wide && tool === "box" && event.type === "pointerover");
  if (draws && index >= 0) inTurn(() => paint(index));
};
document.addEventListener("keydown", event => {
  const isInField = event.target instanceof Element && event.target.matches("select, textarea");
  if (element("push").hidden || event.defaultPrevented || isInField || event.altKey || event.metaKey) return;
  if (!Object.hasOwn(MOVES, event.key)) return;
  event.preventDefault();
  inTurn(() => drive(MOVES[event.key]));
});
copies("copy-test", find("test", HTMLTextAreaElement));
