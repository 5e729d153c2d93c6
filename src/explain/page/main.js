// The controls. The present tab and its move are the only state: `show` sets every control from them.

import { readAddress, readNumber, writeAddress } from "./address.js";
import { clamp } from "./camera.js";
import { element, enable, find, markUnless } from "./dom.js";
import { listenForGestures } from "./gestures.js";
import { rulers } from "./paint.js";
import { MANY_MOVES, Pane } from "./pane.js";

/** @import { Camera } from "./camera.js" */
/** @import { Data, Fault } from "./types.js" */

const SPEEDS = [1, 2, 10, 30, 100, 1000, 5000];

const tabs = element("tabs"), canvas = find("board", HTMLCanvasElement), speed = find("speed", HTMLSelectElement);
const [slider, moveField, leastField] = ["slider", "move", "least"].map(id => find(id, HTMLInputElement));

/** @type {Data} */
const data = JSON.parse(element("data").textContent ?? "");
const panes = data.tabs.map(tab => new Pane(tab));
const opening = data.overall || data.open.move ? `${data.open.tab}.${data.open.move}` : null;
let pane = panes[0];
/** Whether the trace's board or the better move stands in for the picture at a fault. */
let other = false;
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
  view.paint(pen, camera);
  if (view.ruled) rulers(pen, camera);
  const { closer, cropped, tall } = camera.freedom();
  enable({ in: closer, out: cropped, fit: cropped, follow: cropped });
  markUnless("data-idle", { zoomable: closer || cropped, cropped });
  canvas.classList.toggle("cropped", cropped);
  canvas.classList.toggle("tall", tall);
  element("follow").ariaPressed = String(camera.following);
  // Where the board's corner is, and the size of a cell, for programs that read the canvas.
  Object.assign(canvas.dataset, { x: camera.x(0), y: camera.y(0), cell: camera.size });
}

/**
 * @param {"play" | "step" | "jump"} [how] How the move was reached. Without it, the camera stays.
 * @param {boolean} [newEntry] Whether Back is to return to the place before this one.
 */
function show(how, newEntry = false) {
  const { tab, view, move, warehouse } = pane, fault = pane.fault();
  other &&= Boolean(fault) && fault === pane.faultWithOther();
  const { caption, detail } = view?.seek(move, other) ?? { caption: tab.title, detail: "" };
  const otherRemark = warehouse ? "Your board. It is wrong where outlined." : "This keeps the least energy in reach.";
  element("caption").textContent = caption;
  element("detail").textContent = detail;
  element("remark").textContent = other ? otherRemark : pane.remark() ?? "";
  element("status").classList.toggle("wrong", Boolean(fault) && !(other && fault?.better));
  canvas.ariaLabel = `The ${warehouse ? "warehouse" : "burrow"}, ${caption}. ${detail}`;
  slider.value = moveField.value = String(move);
  moveField.ariaInvalid = "false";
  element("theirs").ariaPressed = element("better").ariaPressed = String(other);
  enable({
    back: move > 0, forward: move < pane.moves,
    push: warehouse?.findPush(1, false), large: warehouse?.findPush(pane.large, false),
  });
  if (how) pane.camera?.look(how, Boolean(fault));
  draw();
  writeAddress(tab.id, move, opening, newEntry);
}

/**
 * @param {number} move
 * @param {"step" | "jump"} how
 * @param {boolean} [newEntry]
 */
function go(move, how, newEntry) {
  pause();
  pane.move = clamp(move, 0, pane.moves);
  // Where no one move is to blame, the move that is shown may be right. What is wrong is the trace's board.
  const fault = pane.fault();
  other = Boolean(how === "jump" && fault?.board && !fault.pinned);
  show(how, newEntry);
}

/** @param {number | undefined} move */
function jump(move) {
  if (move === undefined) pause();
  else go(move, "jump");
}

/**
 * @param {Pane} chosen
 * @param {number} move
 * @param {boolean} newEntry
 */
function choose(chosen, move, newEntry) {
  pane = chosen;
  for (const each of panes) each.button.ariaPressed = String(each === pane);
  pane.present(data.overall?.notes ?? []);
  tabs.scrollTo(0, pane.button.offsetTop - panes[0].button.offsetTop);
  slider.max = String(pane.moves);
  speed.value = String(pane.speed);
  leastField.value = String(pane.large);
  go(move, "jump", newEntry);
}

function followAddress() {
  const { tab, move } = readAddress(opening), named = panes.find(each => each.tab.id === tab);
  const chosen = named ?? panes.find(each => each.tab.id === data.open.tab) ?? panes[0];
  choose(chosen, move ?? (named ? named.opening ?? 0 : data.open.move), false);
}

/** @param {keyof Fault} kind */
function toggleOther(kind) {
  const fault = pane.faultWithOther(), wanted = !other;
  if (!fault?.[kind]) return;
  if (fault !== pane.fault()) jump(fault.move);
  pause();
  other = wanted;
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
  const end = Math.min(pane.moves, ...pane.faults.map(fault => fault.move).filter(move => move > pane.move));
  let position = pane.move, last = performance.now();
  request = requestAnimationFrame(function tick(now) {
    // Time spent in a hidden tab, or on a huge push, is not made up for.
    position += clamp(now - last, 0, 250) / 1000 * pane.speed;
    last = now;
    if (position >= end) return go(end, pane.faults.some(fault => fault.move === end) ? "jump" : "step");
    request = requestAnimationFrame(tick);
    if (Math.floor(position) === pane.move) return;
    pane.move = Math.floor(position);
    show("play");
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
  back: () => go(pane.move - 1, "step"),
  forward: () => go(pane.move + 1, "step"),
  push: backwards => jump(pane.warehouse?.findPush(1, backwards)),
  large: backwards => jump(pane.warehouse?.findPush(pane.large, backwards)),
  wrong: () => jump(pane.faults[0]?.move),
  earlier: () => jump(pane.faults[1]?.move),
  stop: () => jump(pane.tab.verdict?.stop),
  theirs: () => toggleOther("board"),
  better: () => toggleOther("better"),
  in: () => adjust(camera => camera.zoom(1.5)),
  out: () => adjust(camera => camera.zoom(1 / 1.5)),
  fit: () => adjust(camera => camera.resize("whole")),
  follow: () => adjust(camera => {
    if (!camera.freedom().cropped) return;
    camera.following = !camera.following;
    camera.look("step", false);
  }),
};

/** @type {Record<string, (backwards: boolean) => void>} */
const KEYS = {
  " ": ACTIONS.play, arrowleft: ACTIONS.back, arrowright: ACTIONS.forward,
  pageup: () => jump(pane.move - MANY_MOVES), pagedown: () => jump(pane.move + MANY_MOVES),
  home: () => jump(0), end: () => jump(pane.moves), g: () => moveField.focus(),
  p: ACTIONS.push, l: ACTIONS.large, w: ACTIONS.wrong, e: ACTIONS.earlier, y: ACTIONS.theirs, b: ACTIONS.better,
  s: ACTIONS.stop, f: ACTIONS.follow, "+": ACTIONS.in, "=": ACTIONS.in, "-": ACTIONS.out, 0: ACTIONS.fit,
};

/** @type {Record<string, [right: number, down: number]>} How each arrow moves the board, with Shift. */
const PANS = { arrowleft: [1, 0], arrowright: [-1, 0], arrowup: [0, 1], arrowdown: [0, -1] };

document.addEventListener("keydown", event => {
  const key = event.key.toLowerCase(), field = [moveField, leastField].find(field => field === event.target);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A field keeps all keys but letters and Space. A move may be typed with spaces, as in `12 345`.
  if (field && !(field === moveField ? /^[a-z]$/ : /^[a-z ]$/).test(key)) return;
  if (event.shiftKey && Object.hasOwn(PANS, key)) {
    event.preventDefault();
    return adjust(camera => camera.pan(PANS[key][0] * camera.width / 4, PANS[key][1] * camera.height / 4));
  }
  if (!Object.hasOwn(KEYS, key)) return;
  event.preventDefault();
  field?.blur();
  if (!(event.repeat && key === " ")) KEYS[key](event.shiftKey);
});
// Some browsers press the button that has the focus when Space comes up.
document.addEventListener("keyup", event => {
  if (event.key === " ") event.preventDefault();
});

for (const [id, action] of Object.entries(ACTIONS)) element(id).onclick = event => action(event.shiftKey);
for (const each of panes) {
  tabs.append(each.button);
  each.button.onclick = () => {
    // Both parts of a warehouse have the same moves, so a change of part keeps the move, unless its verdict points at one.
    const same = each.warehouse && pane.warehouse && each.opening === undefined;
    if (each !== pane) choose(each, same ? pane.move : each.move, true);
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
  if (event.key === "Enter") goToTypedMove();
  else if (event.key === "Escape") show();
  else return;
  if (moveField.ariaInvalid !== "true") moveField.blur();
});
leastField.oninput = () => {
  pane.large = Math.max(1, Number(leastField.value));
  show();
};
listenForGestures(canvas, adjust);
new ResizeObserver(draw).observe(canvas);
// Many browsers hide a scroll bar until it is used.
element("more").textContent = `↕ Scroll this list for all ${panes.length} tabs`;
new ResizeObserver(() => requestAnimationFrame(() => markUnless("hidden", { more: tabs.scrollHeight > tabs.clientHeight }))).observe(tabs);
window.onhashchange = followAddress;

element("title").textContent = data.title;
document.title = data.overall ? `${data.overall.words}: ${data.title}` : data.title;
if (data.overall) {
  Object.assign(element("overall"), { hidden: false, textContent: data.overall.words }).dataset.grade = data.overall.grade;
}
followAddress();
