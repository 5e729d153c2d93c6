// A warehouse that goes to any of its moves.
//
// The page holds no list of the boxes that each move shifts, which for a huge pile would dwarf the
// input. It holds each move's outcome, and finds the boxes again. To go back, it replays from a
// saved board.

/** @import { Replay, Spot } from "./types.js" */

export const FLOOR = 0, WALL = 1, BOX = 2, LEFT = 3, RIGHT = 4;

/** The memory for saved boards, in bytes. */
const SAVED_BYTES = 128 << 20;

/**
 * The cells of a picture at row-major offsets, inside a frame of wall. A `?` is a cell of a trace that
 * could not be read, and equals no right one.
 * @param {string} picture
 */
export function readPicture(picture) {
  const lines = picture.trimEnd().split("\n");
  const rows = lines.length, columns = lines[0].length, stride = columns + 2;
  const cells = new Uint8Array(stride * (rows + 2)).fill(WALL);
  /** @type {number[]} */
  const robots = [];
  let boxes = 0, score = 0;
  lines.forEach((line, row) => {
    for (let column = 0; column < columns; column++) {
      const at = (row + 1) * stride + column + 1;
      cells[at] = Math.max(FLOOR, ".#O[]?".indexOf(line[column]));
      if (line[column] === "@") robots.push(at);
      if (cells[at] === BOX || cells[at] === LEFT) {
        boxes++;
        score += 100 * row + column;
      }
    }
  });
  return { rows, columns, stride, cells, robots, boxes, score };
}

export class Game {
  /** @param {Replay} replay */
  constructor(replay) {
    const { rows, columns, stride, cells, robots, boxes, score } = readPicture(replay.start);
    this.replay = replay;
    this.rows = rows;
    this.columns = columns;
    this.stride = stride;
    this.cells = cells;
    this.robot = robots[0];
    this.score = score;
    this.played = 0;
    this.wide = replay.start.includes("[");
    this.queue = new Int32Array(boxes);

    // Work is moves made plus boxes pushed. Boards are saved at even steps of it.
    const work = replay.sizes.reduce((sum, size) => sum + size, replay.moves.length);
    this.workPerSave = Math.max(2000, work / Math.min(256, SAVED_BYTES / cells.length));
    this.work = 0;
    this.saved = [this.snapshot()];
  }

  snapshot() {
    const { robot, score, played, work } = this;
    return { cells: this.cells.slice(), robot, score, played, work };
  }

  /**
   * @param {number} at
   * @returns {Spot}
   */
  spot(at) {
    return [Math.floor(at / this.stride) - 1, at % this.stride - 1];
  }

  /** The offset by which the next move goes. */
  nextStep() {
    return [-1, 1, -this.stride, this.stride]["<>^v".indexOf(this.replay.moves[this.played])];
  }

  /**
   * The boxes that the next move leans on, nearest first and each by its left cell, and the walls
   * in their way or in the robot's. The list of boxes is good until the next call.
   */
  pile() {
    const { cells, queue } = this, step = this.nextStep();
    /** @type {number[]} */
    const walls = [];
    let count = 0;
    /** @param {number} at */
    const meet = at => {
      if (cells[at] === WALL) walls.push(at);
      if (cells[at] <= WALL) return;
      // Each row is met from left to right, so a box that is met twice is met twice running.
      const box = cells[at] === RIGHT ? at - 1 : at;
      if (count === 0 || queue[count - 1] !== box) queue[count++] = box;
    };
    meet(this.robot + step);
    for (let next = 0; next < count; next++) {
      if (!this.wide || step !== 1) meet(queue[next] + step);
      if (this.wide && step !== -1) meet(queue[next] + step + 1);
    }
    return { boxes: queue.subarray(0, count), walls };
  }

  /** Makes the next move. */
  advance() {
    const { cells } = this, step = this.nextStep(), outcome = this.replay.outcomes[this.played];
    if (outcome === "p") {
      const { boxes } = this.pile();
      for (let index = boxes.length - 1; index >= 0; index--) {
        const from = boxes[index];
        cells[from] = FLOOR;
        if (this.wide) {
          cells[from + 1] = FLOOR;
          cells[from + step + 1] = RIGHT;
        }
        cells[from + step] = this.wide ? LEFT : BOX;
      }
      this.score += boxes.length * Math.sign(step) * (Math.abs(step) === 1 ? 1 : 100);
      this.work += boxes.length;
    }
    if (outcome === "p" || outcome === "s") this.robot += step;
    this.played++;
    this.work++;
    if (this.work >= this.saved[this.saved.length - 1].work + this.workPerSave) {
      this.saved.push(this.snapshot());
    }
  }

  /** @param {number} played */
  goTo(played) {
    const nearest = this.saved.findLast(saved => saved.played <= played) ?? this.saved[0];
    if (played < this.played || nearest.played > this.played) {
      const { cells, ...numbers } = nearest;
      this.cells.set(cells);
      Object.assign(this, numbers);
    }
    while (this.played < played) this.advance();
  }
}
