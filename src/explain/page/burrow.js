// A burrow on the canvas, with the last mover and its path.

import { around } from "./camera.js";
import { COLOURS, circle, trace, write } from "./paint.js";

/** @import { Camera } from "./camera.js" */
/** @import { Fault, Frame, Spot, View } from "./types.js" */

/** @type {Record<string, string>} */
export const KINDS = { A: "#ff7b72", B: "#e0a642", C: "#56c27d", D: "#58a6ff", E: "#c297ff", F: "#5fd7d7" };

const HALLWAY_ROW = 1;

/**
 * The start, the corners and the end of a frame's move.
 * @param {Frame} frame
 * @returns {Spot[]}
 */
function path({ from, to }) {
  if (!from || !to) return [];
  return from[1] === to[1] ? [from, to] : [from, [HALLWAY_ROW, from[1]], [HALLWAY_ROW, to[1]], to];
}

/** @implements {View} */
export class BurrowView {
  /**
   * @param {{ doors: number[], frames: Frame[] }} burrow
   * @param {Fault[]} faults
   */
  constructor({ doors, frames }, faults) {
    const lines = frames[0].picture.trimEnd().split("\n");
    this.frames = frames;
    this.frame = frames[0];
    this.faults = faults;
    /** @type {Fault | undefined} The fault at the present move. */
    this.fault = undefined;
    this.rows = lines.length;
    this.columns = lines[0].length;
    this.moves = frames.length - 1;
    this.ruled = false;
    this.roomColumns = doors.map(door => door + 1);
  }

  focus() {
    return this.frame.to;
  }

  subjects() {
    const { frame, fault } = this, spots = [frame, fault?.better ?? frame].flatMap(path);
    return [around(spots.length ? spots : [[0, 0], [this.rows - 1, this.columns - 1]])];
  }

  /**
   * @param {number} move
   * @param {boolean} better
   */
  seek(move, better) {
    this.fault = this.faults.find(fault => fault.move === move);
    this.frame = better && this.fault?.better || this.frames[move];
    return this.frame;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  paint(pen, camera) {
    const { size } = camera, { frame, fault } = this, { picture, from, to, obstacle } = frame;
    const cells = picture.split("\n").flatMap((line, row) => [...line].map((symbol, column) => ({ symbol, row, column })));
    for (const { symbol, row, column } of cells.filter(cell => cell.symbol !== " ")) {
      pen.fillStyle = symbol === "#" ? COLOURS.wall : COLOURS.floor;
      pen.fillRect(Math.floor(camera.x(column)), Math.floor(camera.y(row)), Math.ceil(size), Math.ceil(size));
    }
    for (let cell = 0; cell < this.columns - 2; cell++) {
      write(pen, camera.centre([0, cell + 1]), String(cell), Math.max(9, 0.34 * size), COLOURS.bright);
    }
    this.roomColumns.forEach((column, room) => {
      write(pen, camera.centre([this.rows - 1, column]), "ABCDEF"[room], Math.max(9, 0.4 * size), COLOURS.bright);
    });

    // Only a move that is known to be the player's is drawn as wrong.
    const better = fault?.better, blamed = fault?.pinned && frame !== better;
    const accent = frame === better ? COLOURS.better : blamed ? COLOURS.wrong : COLOURS.bright;
    if (frame.filled) pen.setLineDash([size / 12, size / 6]);
    trace(pen, path(frame).map(spot => camera.centre(spot)), accent, size / 12);
    pen.setLineDash([]);
    if (blamed && better?.to) {
      // The two paths often share cells, so this one runs a little to the side.
      const aside = path(better).map(([row, column]) => camera.centre([row - 0.2, column - 0.2]));
      trace(pen, aside, COLOURS.better, size / 20);
      circle(pen, camera.centre(better.to), 0.36 * size, COLOURS.floor);
      circle(pen, camera.centre(better.to), 0.36 * size, COLOURS.better, size / 20);
      write(pen, camera.centre(better.to), "✓", size / 2, COLOURS.better);
    }
    if (from) circle(pen, camera.centre(from), 0.16 * size, accent);
    for (const { symbol, row, column } of cells.filter(cell => cell.symbol in KINDS)) {
      circle(pen, camera.centre([row, column]), 0.4 * size, KINDS[symbol]);
      write(pen, camera.centre([row, column]), symbol, size / 2, COLOURS.page);
    }
    if (to) circle(pen, camera.centre(to), 0.44 * size, accent, size / 12);
    if (obstacle) circle(pen, camera.centre(obstacle), 0.44 * size, COLOURS.stop, size / 8);
  }
}
