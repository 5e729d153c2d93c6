// The controls. The present tab and its move are the only state: `show` sets every control from them.

import { readAddress, readNumber, writeAddress } from "./address.js";
import { BurrowView } from "./burrow.js";
import { Camera, clamp, listenForGestures } from "./camera.js";
import { rulers } from "./paint.js";
import { WarehouseView } from "./warehouse.js";

/** @import { Data, Tab } from "./types.js" */

const SPEEDS = [1, 2, 10, 30, 100, 1000, 5000];

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

const element = (/** @type {string} */ id) => find(id, HTMLElement);
const canvas = find("board", HTMLCanvasElement), speed = find("speed", HTMLSelectElement);
const [slider, moveField, leastField] = ["slider", "move", "least"].map(id => find(id, HTMLInputElement));

/** A tab with its view, and where the user left it. */
class Pane {
  /** @param {Tab} tab */
  constructor(tab) {
    this.tab = tab;
    this.warehouse = tab.replay && new WarehouseView(tab.replay, tab.wrong);
    this.view = this.warehouse ?? (tab.frames && new BurrowView(tab.frames, tab.wrong));
    this.camera = this.view && new Camera(this.view);
    this.moves = this.view?.moves ?? 0;
    this.move = 0;
    this.speed = !this.warehouse ? 2 : this.moves > 2000 ? 100 : 10;
    this.large = this.warehouse?.largeSize() ?? 2;
    this.button = Object.assign(document.createElement("button"), { textContent: tab.title });
  }
}

/** @type {Data} */
const data = JSON.parse(element("data").textContent ?? "");
const panes = data.tabs.map(tab => new Pane(tab));
let pane = panes[0];
/** Whether the trace's board stands in for the right one, at the first wrong move. */
let theirs = false;
/** @type {number | null} The next animation frame, while the game plays. */
let request = null;

function draw() {
  const { view, camera } = pane, pen = canvas.getContext("2d");
  if (!view || !camera || !pen) return;
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  pen.scale(devicePixelRatio, devicePixelRatio);
  camera.frame(width, height);
  view.paint(pen, camera, theirs);
  if (view.ruled) rulers(pen, camera);
  element("follow").ariaPressed = String(camera.following);
  // Where the board's corner is, and the size of a cell, for programs that read the canvas.
  Object.assign(canvas.dataset, { x: camera.x(0), y: camera.y(0), cell: camera.size });
}

/** @param {boolean} [newEntry] Whether Back is to return to the place before this one. */
function show(newEntry = false) {
  const { tab, view, move, warehouse } = pane, atWrong = tab.wrong?.move === move;
  const { caption, detail } = view?.seek(move) ?? { caption: tab.title, detail: "" };
  theirs &&= atWrong;
  element("caption").textContent = theirs ? `your board after move ${move}` : caption;
  element("detail").textContent = atWrong ? tab.wrong?.words ?? "" : detail;
  element("status").classList.toggle("wrong", atWrong);
  canvas.ariaLabel = `The ${warehouse ? "warehouse" : "burrow"}, ${caption}. ${detail}`;
  slider.value = moveField.value = String(move);
  moveField.ariaInvalid = "false";
  element("theirs").ariaPressed = String(theirs);
  element("back").ariaDisabled = String(move === 0);
  element("forward").ariaDisabled = String(move === pane.moves);
  element("push").ariaDisabled = String(warehouse?.findPush(1, false) === undefined);
  element("large").ariaDisabled = String(warehouse?.findPush(pane.large, false) === undefined);
  draw();
  writeAddress(tab.id, move, newEntry);
}

/**
 * @param {Pane} chosen
 * @param {number} move
 * @param {boolean} newEntry
 */
function choose(chosen, move, newEntry) {
  pause();
  pane = chosen;
  pane.move = clamp(move, 0, pane.moves);
  for (const other of panes) other.button.ariaPressed = String(other === pane);
  const present = {
    stage: pane.view, controls: pane.view, keys: pane.view, transport: pane.moves,
    pushes: pane.warehouse && pane.moves, mistake: pane.tab.wrong, theirs: pane.tab.wrong?.board,
  };
  for (const [id, wanted] of Object.entries(present)) {
    for (const part of document.querySelectorAll(`#${id}, [data-for=${id}]`)) part.toggleAttribute("hidden", !wanted);
  }
  element("status").classList.toggle("tall", Boolean(pane.tab.wrong));
  slider.max = String(pane.moves);
  speed.value = String(pane.speed);
  leastField.value = String(pane.large);
  show(newEntry);
}

function followAddress() {
  const { tab, move } = readAddress(), named = panes.find(other => other.tab.id === tab);
  const chosen = named ?? panes.find(other => other.tab.id === data.open.tab) ?? panes[0];
  choose(chosen, move ?? (named ? 0 : data.open.move), false);
}

/** @param {number | undefined} move */
function jump(move) {
  pause();
  pane.move = clamp(move ?? pane.move, 0, pane.moves);
  show();
}

function pause() {
  if (request !== null) cancelAnimationFrame(request);
  request = null;
  element("play").textContent = "Play";
  element("status").ariaLive = "polite";
}

function playOrPause() {
  if (request !== null || pane.moves === 0) return pause();
  if (pane.move === pane.moves) jump(0);
  element("play").textContent = "Pause";
  // A screen reader cannot keep up with a game in play.
  element("status").ariaLive = "off";
  const wrong = pane.tab.wrong?.move ?? 0, end = wrong > pane.move ? wrong : pane.moves;
  let position = pane.move, last = performance.now();
  request = requestAnimationFrame(function tick(now) {
    // Time spent in a hidden tab, or on a huge push, is not made up for.
    position += clamp(now - last, 0, 250) / 1000 * pane.speed;
    last = now;
    if (position >= end) return jump(end);
    request = requestAnimationFrame(tick);
    if (Math.floor(position) === pane.move) return;
    pane.move = Math.floor(position);
    show();
  });
}

/** @param {(camera: Camera) => void} change */
function adjust(change) {
  if (pane.camera) change(pane.camera);
  draw();
}

function goToTypedMove() {
  const move = readNumber(moveField.value);
  if (move === null) moveField.ariaInvalid = "true";
  else jump(move);
}

/** @type {Record<string, (backwards: boolean) => void>} What each button does, by its id. */
const ACTIONS = {
  play: playOrPause,
  back: () => jump(pane.move - 1),
  forward: () => jump(pane.move + 1),
  push: backwards => jump(pane.warehouse?.findPush(1, backwards)),
  large: backwards => jump(pane.warehouse?.findPush(pane.large, backwards)),
  wrong: () => jump(pane.tab.wrong?.move),
  theirs: () => {
    if (!pane.tab.wrong?.board) return;
    theirs = !theirs;
    jump(pane.tab.wrong.move);
  },
  in: () => adjust(camera => camera.zoom(1.5)),
  out: () => adjust(camera => camera.zoom(1 / 1.5)),
  fit: () => adjust(camera => camera.sizing = "whole"),
  follow: () => adjust(camera => camera.following = !camera.following),
};

/** @type {Record<string, (backwards: boolean) => void>} */
const KEYS = {
  " ": ACTIONS.play, arrowleft: ACTIONS.back, arrowright: ACTIONS.forward,
  pageup: () => jump(pane.move - 100), pagedown: () => jump(pane.move + 100),
  home: () => jump(0), end: () => jump(pane.moves), g: () => moveField.focus(),
  p: ACTIONS.push, l: ACTIONS.large, w: ACTIONS.wrong, y: ACTIONS.theirs, f: ACTIONS.follow,
  "+": ACTIONS.in, "=": ACTIONS.in, "-": ACTIONS.out, 0: ACTIONS.fit,
};

document.addEventListener("keydown", event => {
  const key = event.key.toLowerCase();
  // A field keeps its digits and the keys that move in it. Space and the letters work anywhere.
  const inField = event.target === moveField || event.target === leastField;
  if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(KEYS, key)) return;
  if (inField && !/^[a-z ]$/.test(key)) return;
  event.preventDefault();
  if (inField && event.target instanceof HTMLElement) event.target.blur();
  if (!(event.repeat && key === " ")) KEYS[key](event.shiftKey);
});
// Some browsers press the button that has the focus when Space comes up.
document.addEventListener("keyup", event => {
  if (event.key === " ") event.preventDefault();
});

for (const [id, action] of Object.entries(ACTIONS)) element(id).onclick = event => action(event.shiftKey);
for (const other of panes) {
  element("tabs").append(other.button);
  // Both parts of a warehouse have the same moves, so a change of part keeps the move.
  other.button.onclick = () => {
    if (other !== pane) choose(other, other.warehouse && pane.warehouse ? pane.move : other.move, true);
  };
}
for (const rate of SPEEDS) speed.add(new Option(`${rate}/s`, String(rate)));
speed.onchange = () => pane.speed = Number(speed.value);
slider.onpointerdown = pause;
slider.oninput = () => jump(Number(slider.value));
moveField.onfocus = () => {
  pause();
  moveField.select();
};
moveField.onchange = goToTypedMove;
moveField.addEventListener("keydown", event => {
  if (event.key !== "Enter") return;
  goToTypedMove();
  if (moveField.ariaInvalid !== "true") moveField.blur();
});
leastField.oninput = () => {
  pane.large = Math.max(1, Number(leastField.value));
  show();
};
listenForGestures(canvas, adjust);
new ResizeObserver(draw).observe(canvas);
window.onhashchange = followAddress;

document.title = element("title").textContent = data.title;
followAddress();
