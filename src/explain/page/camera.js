// Which cells the canvas shows, and how large. All lengths are CSS pixels.

/** @import { Spot, View } from "./types.js" */

const LARGEST_CELL = 72;

/** A board whose cells would be smaller than this opens zoomed in, at `CLOSE_CELL`. */
const SMALLEST_CELL = 6, CLOSE_CELL = 16;

export class Camera {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    /** The room for row numbers and for column numbers. */
    this.margin = view.ruled ? { left: 12 + 7 * String(view.rows).length, top: 18 } : { left: 0, top: 0 };
    this.width = 1;
    this.height = 1;
    /** The side of a cell. */
    this.size = 1;
    /** The point in the middle of the picture, in cells. */
    this.row = view.rows / 2;
    this.column = view.columns / 2;
    this.following = true;
    /** Whether the size follows the window's, or else was set by the user. */
    this.sizing = /** @type {"readable" | "whole" | "set"} */ ("readable");
  }

  /** The size at which the whole board is in sight. */
  wholeSize() {
    const size = Math.min(LARGEST_CELL, this.width / this.view.columns, this.height / this.view.rows);
    return size >= SMALLEST_CELL ? Math.floor(size) : size;
  }

  /**
   * Takes the canvas's size, and settles what is in sight.
   * @param {number} width
   * @param {number} height
   */
  frame(width, height) {
    this.width = Math.max(1, width - this.margin.left);
    this.height = Math.max(1, height - this.margin.top);
    if (this.sizing !== "set") this.size = this.wholeSize();
    if (this.sizing === "readable" && this.size < SMALLEST_CELL) this.size = CLOSE_CELL;
    const [row, column] = this.view.sight?.() ?? this.view.focus();
    this.row = this.settle(this.row, row, this.view.rows, this.height);
    this.column = this.settle(this.column, column, this.view.columns, this.width);
  }

  /**
   * The middle along one axis. It stays still while the focus is in the middle half, so that a step
   * moves the robot and not the map.
   * @param {number} middle
   * @param {number} focus
   * @param {number} cells
   * @param {number} pixels
   */
  settle(middle, focus, cells, pixels) {
    const half = pixels / this.size / 2;
    if (2 * half >= cells) return cells / 2;
    const away = focus + 0.5 - middle;
    if (this.following && Math.abs(away) > half) middle += away;
    else if (this.following) middle += away - clamp(away, -half / 2, half / 2);
    return clamp(middle, half, cells - half);
  }

  /**
   * Zooms about a point of the canvas, or about the middle.
   * @param {number} factor
   * @param {{ x: number, y: number }} [point]
   */
  zoom(factor, point) {
    const size = clamp(this.size * factor, this.wholeSize(), LARGEST_CELL);
    if (point && !this.following) {
      const shift = 1 / this.size - 1 / size;
      this.column += (point.x - this.margin.left - this.width / 2) * shift;
      this.row += (point.y - this.margin.top - this.height / 2) * shift;
    }
    this.size = size;
    this.sizing = "set";
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    if (this.size <= this.wholeSize()) return;
    this.following = false;
    this.column -= right / this.size;
    this.row -= down / this.size;
  }

  /**
   * The left edge of a column.
   * @param {number} column
   */
  x(column) {
    return Math.round(this.margin.left + this.width / 2 - this.column * this.size) + column * this.size;
  }

  /**
   * The top edge of a row.
   * @param {number} row
   */
  y(row) {
    return Math.round(this.margin.top + this.height / 2 - this.row * this.size) + row * this.size;
  }

  /**
   * @param {Spot} spot
   * @returns {[x: number, y: number]}
   */
  centre([row, column]) {
    return [this.x(column + 0.5), this.y(row + 0.5)];
  }

  /**
   * The rows and columns in sight. `bottom` and `right` are one past the last.
   * @param {number} [share] How much of a cell must show.
   */
  visible(share = 0) {
    const rows = this.height / this.size / 2 - share, columns = this.width / this.size / 2 - share;
    return {
      top: Math.max(0, Math.floor(this.row - rows)),
      bottom: Math.min(this.view.rows, Math.ceil(this.row + rows)),
      left: Math.max(0, Math.floor(this.column - columns)),
      right: Math.min(this.view.columns, Math.ceil(this.column + columns)),
    };
  }
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/**
 * Lets a mouse or fingers drag and zoom a canvas.
 * @param {HTMLCanvasElement} canvas
 * @param {(change: (camera: Camera) => void) => void} adjust
 */
export function listenForGestures(canvas, adjust) {
  /** @type {Map<number, { x: number, y: number }>} */
  const pointers = new Map();
  const point = (/** @type {MouseEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });
  canvas.onpointerdown = event => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, point(event));
  };
  canvas.onpointerup = canvas.onpointercancel = event => pointers.delete(event.pointerId);
  canvas.onpointermove = event => {
    const last = pointers.get(event.pointerId), now = point(event);
    if (!last) return;
    const other = [...pointers.values()].find(pointer => pointer !== last);
    pointers.set(event.pointerId, now);
    if (!other) return adjust(camera => camera.pan(now.x - last.x, now.y - last.y));
    const [before, after] = [last, now].map(({ x, y }) => Math.max(1, Math.hypot(x - other.x, y - other.y)));
    adjust(camera => camera.zoom(after / before, other));
  };
  canvas.addEventListener("wheel", event => {
    event.preventDefault();
    adjust(camera => camera.zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 400), point(event)));
  }, { passive: false });
}
