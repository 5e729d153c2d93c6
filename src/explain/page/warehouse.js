// A warehouse on the canvas, with what the last move pushed or what stopped it.

import { BOX, FLOOR, Game, LEFT, RIGHT, WALL, readPicture } from "./game.js";
import { COLOURS, circle, cross, trace } from "./paint.js";

/** @import { Camera } from "./camera.js" */
/** @import { Replay, Spot, View, Wrong } from "./types.js" */

/** @type {Record<string, string>} */
const OUTCOMES = { s: "step", w: "wall", p: "push", b: "blocked" };

/** Cells smaller than this are drawn pixel by pixel, so that the work follows the canvas and not the map. */
const SMALLEST_SHAPE = 4;

/** @implements {View} */
export class WarehouseView {
  /**
   * @param {Replay} replay
   * @param {Wrong} [wrong]
   */
  constructor(replay, wrong) {
    this.game = new Game(replay);
    this.rows = this.game.rows;
    this.columns = this.game.columns;
    this.moves = replay.moves.length;
    this.ruled = true;
    this.wrong = wrong?.board ? { move: wrong.move, ...readPicture(wrong.board) } : null;
    /** @type {Spot | undefined} */
    this.wrongSpot = undefined;
    /** 1 in each cell of a box that the last move pushed or leant on. */
    this.marked = new Uint8Array(this.game.cells.length);
    this.markColour = COLOURS.pushed;
    /** @type {number[]} The walls that stopped the last move. */
    this.stops = [];
    this.step = 0;
    /** Each push, as its move and its number of boxes. */
    this.pushes = [...replay.outcomes.matchAll(/p/g)]
      .map((match, index) => ({ move: match.index + 1, size: replay.sizes[index] }));
  }

  /** The fewest boxes in a large push, unless the user says otherwise: about one push in fifty has them. */
  largeSize() {
    const sizes = Uint32Array.from(this.game.replay.sizes).sort();
    return Math.max(2, sizes[Math.floor(sizes.length * 0.98)] ?? 0);
  }

  /**
   * The nearest push of at least some boxes, after or before the present move.
   * @param {number} least
   * @param {boolean} backwards
   */
  findPush(least, backwards) {
    const { played } = this.game;
    return (backwards
      ? this.pushes.findLast(({ move, size }) => move < played && size >= least)
      : this.pushes.find(({ move, size }) => move > played && size >= least))?.move;
  }

  focus() {
    return this.game.spot(this.game.robot);
  }

  /** At the first wrong move, the nearest cell that the trace has wrong. */
  sight() {
    const { game, wrong } = this;
    if (wrong?.move !== game.played) return undefined;
    this.wrongSpot ??= this.nearestDifference(wrong.cells);
    return this.wrongSpot;
  }

  /** @param {Uint8Array} theirs */
  nearestDifference(theirs) {
    const robot = this.focus();
    let nearest = robot, least = Infinity;
    this.game.cells.forEach((cell, at) => {
      if (cell === theirs[at]) return;
      const spot = this.game.spot(at), distance = Math.hypot(spot[0] - robot[0], spot[1] - robot[1]);
      if (distance < least) [nearest, least] = [spot, distance];
    });
    return nearest;
  }

  /** @param {number} move */
  seek(move) {
    const { game } = this;
    this.marked.fill(0);
    this.stops = [];
    this.step = 0;
    game.goTo(Math.max(0, move - 1));
    if (move === 0) {
      const detail = this.moves ? this.robotWords() : `This map has no moves. ${this.robotWords()}`;
      return { caption: `start, score ${game.score}`, detail };
    }
    const outcome = OUTCOMES[game.replay.outcomes[move - 1]], { boxes, walls } = game.pile();
    this.step = game.nextStep();
    this.stops = walls;
    this.markColour = outcome === "push" ? COLOURS.pushed : COLOURS.stuck;
    const shift = outcome === "push" ? this.step : 0;
    for (const box of boxes) this.marked[box + shift] = this.marked[box + shift + Number(game.wide)] = 1;
    game.advance();

    const words = outcome === "push" ? `push of ${boxes.length}` : outcome;
    return {
      caption: `move ${move} of ${this.moves}: ${game.replay.moves[move - 1]} ${words}, score ${game.score}`,
      detail: `${this.robotWords()} ${this.pileWords(boxes.length)}`.trim(),
    };
  }

  robotWords() {
    const [row, column] = this.focus();
    return `The robot is at row ${row}, column ${column}.`;
  }

  /** @param {number} count */
  pileWords(count) {
    const boxes = count === 1 ? "box" : `${count} boxes`;
    if (this.stops.length === 0) return count ? `It pushed the ${boxes} in green.` : "";
    const [row, column] = this.game.spot(this.stops[0]);
    const inside = row >= 0 && row < this.rows && column >= 0 && column < this.columns;
    const stop = inside ? `The wall at row ${row}, column ${column}` : "The edge of the map";
    return `${stop} stops ${count ? `the ${boxes} in violet` : "it"}.`;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {boolean} theirs
   */
  paint(pen, camera, theirs) {
    const { game } = this, wrong = this.wrong?.move === game.played ? this.wrong : null;
    const shown = theirs && wrong ? wrong : { cells: game.cells, robots: [game.robot] };
    const colour = (/** @type {number} */ at) => {
      if (shown.cells[at] <= WALL) return shown.cells[at] === WALL ? COLOURS.wall : COLOURS.floor;
      return shown !== wrong && this.marked[at] ? this.markColour : COLOURS.box;
    };
    if (camera.size < SMALLEST_SHAPE) this.paintPixels(pen, camera, colour);
    else this.paintShapes(pen, camera, shown.cells, colour);
    if (shown !== wrong) for (const stop of this.stops) cross(pen, camera, game.spot(stop));
    for (const robot of shown.robots) this.paintRobot(pen, camera, robot);
    if (!wrong) return;

    const robotDiffers = (/** @type {number} */ at) =>
      wrong.robots.length > 0 && wrong.robots.includes(at) !== (at === game.robot);
    const side = Math.max(3, camera.size - 1);
    pen.strokeStyle = COLOURS.wrong;
    pen.lineWidth = Math.max(1.5, camera.size / 12);
    this.forVisible(camera, (at, x, y) => {
      if (wrong.cells[at] !== game.cells[at] || robotDiffers(at)) pen.strokeRect(x + 0.5, y + 0.5, side, side);
    });
  }

  /**
   * @param {Camera} camera
   * @param {(at: number, x: number, y: number) => void} visit
   */
  forVisible(camera, visit) {
    const { top, bottom, left, right } = camera.visible(), x = camera.x(0), y = camera.y(0);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        visit((row + 1) * this.game.stride + column + 1, x + column * camera.size, y + row * camera.size);
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {Uint8Array} cells
   * @param {(at: number) => string} colour
   */
  paintShapes(pen, camera, cells, colour) {
    const { size } = camera, inset = Math.max(0.5, Math.floor(size / 8));
    pen.fillStyle = COLOURS.floor;
    pen.fillRect(camera.x(0), camera.y(0), this.columns * size, this.rows * size);
    this.forVisible(camera, (at, x, y) => {
      const cell = cells[at];
      if (cell === FLOOR) return;
      // Edges are rounded to whole pixels, so that no seam shows between neighbours.
      const left = Math.round(x) + (cell === BOX || cell === LEFT ? inset : 0);
      const right = Math.round(x + size) - (cell === BOX || cell === RIGHT ? inset : 0);
      const gap = cell === WALL ? 0 : inset, top = Math.round(y) + gap;
      pen.fillStyle = colour(at);
      pen.fillRect(left, top, right - left, Math.round(y + size) - gap - top);
    });
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {(at: number) => string} colour
   */
  paintPixels(pen, camera, colour) {
    const { top, bottom, left, right } = camera.visible(), every = Math.ceil(1 / camera.size);
    const image = new ImageData(Math.ceil((right - left) / every), Math.ceil((bottom - top) / every));
    const pixels = new DataView(image.data.buffer);
    const codes = new Map(Object.values(COLOURS).map(hex => [hex, parseInt(`${hex.slice(1)}ff`, 16)]));
    let offset = 0;
    for (let row = top; row < bottom; row += every) {
      for (let column = left; column < right; column += every, offset += 4) {
        pixels.setUint32(offset, codes.get(colour((row + 1) * this.game.stride + column + 1)) ?? 0);
      }
    }
    const sheet = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
    sheet.getContext("2d")?.putImageData(image, 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(sheet, camera.x(left), camera.y(top), (right - left) * camera.size, (bottom - top) * camera.size);
  }

  /**
   * A disc with an arrow for the last move. A small one gets a ring, by which to find it.
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {number} at
   */
  paintRobot(pen, camera, at) {
    const { size } = camera, [x, y] = camera.centre(this.game.spot(at));
    circle(pen, [x, y], Math.max(2.5, 0.46 * size), COLOURS.robot);
    if (size < 14) return circle(pen, [x, y], 14, COLOURS.robot, 1.5);
    if (this.step === 0) return;
    const arm = Math.sign(this.step) * size / 5, [dx, dy] = Math.abs(this.step) === 1 ? [arm, 0] : [0, arm];
    const [backX, backY] = [x - dx / 2, y - dy / 2];
    trace(pen, [[backX - dy, backY - dx], [x + dx, y + dy], [backX + dy, backY + dx]], COLOURS.page, size / 10);
  }
}
