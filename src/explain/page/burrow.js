// A burrow on the canvas, with the last mover and its path. The shape comes from the diagram.

import { COLOURS, circle, trace, write } from "./paint.js";

/** @import { Camera } from "./camera.js" */
/** @import { Frame, Spot, View, Wrong } from "./types.js" */

/** @type {Record<string, string>} */
const KINDS = { A: "#ff7b72", B: "#e0a642", C: "#56c27d", D: "#58a6ff", E: "#c297ff", F: "#5fd7d7" };

const HALLWAY_ROW = 1;

/** @implements {View} */
export class BurrowView {
  /**
   * @param {Frame[]} frames
   * @param {Wrong} [wrong]
   */
  constructor(frames, wrong) {
    const lines = frames[0].picture.trimEnd().split("\n");
    this.frames = frames;
    this.frame = frames[0];
    this.wrongFrame = wrong && frames[wrong.move];
    this.rows = lines.length;
    this.columns = lines[0].length;
    this.moves = frames.length - 1;
    this.ruled = false;
    this.roomColumns = [...lines[HALLWAY_ROW + 1].matchAll(/[^# ]/g)].map(match => match.index);
  }

  /** @returns {Spot} */
  focus() {
    return this.frame.to ?? [HALLWAY_ROW, this.columns >> 1];
  }

  /** @param {number} move */
  seek(move) {
    this.frame = this.frames[move];
    return this.frame;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  paint(pen, camera) {
    const { size } = camera, { picture, from, to, obstacle } = this.frame;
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

    const accent = this.frame === this.wrongFrame ? COLOURS.wrong : COLOURS.bright;
    if (from && to) {
      /** @type {Spot[]} */
      const corners = from[1] === to[1] ? [] : [[HALLWAY_ROW, from[1]], [HALLWAY_ROW, to[1]]];
      trace(pen, [from, ...corners, to].map(spot => camera.centre(spot)), accent, size / 12);
      circle(pen, camera.centre(from), 0.16 * size, accent);
    }
    for (const { symbol, row, column } of cells.filter(cell => cell.symbol in KINDS)) {
      circle(pen, camera.centre([row, column]), 0.4 * size, KINDS[symbol]);
      write(pen, camera.centre([row, column]), symbol, size / 2, COLOURS.page);
    }
    if (to) circle(pen, camera.centre(to), 0.44 * size, accent, size / 12);
    if (obstacle) circle(pen, camera.centre(obstacle), 0.44 * size, COLOURS.stop, size / 8);
  }
}
