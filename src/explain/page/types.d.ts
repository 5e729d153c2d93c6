// What `mod.rs` writes into the page, and what the scripts expect of each other.

import type { Camera } from "./camera.js";

/** A row and a column of a picture, from 0. */
export type Spot = [row: number, column: number];

export interface Data {
  title: string;
  tabs: Tab[];
  /** Where the page opens if its address does not say. */
  open: { tab: string; move: number };
}

/** One game. With neither `replay` nor `frames`, the input has no such part. */
export interface Tab {
  /** Its name in the address. */
  id: string;
  title: string;
  replay?: Replay;
  frames?: Frame[];
  wrong?: Wrong;
}

export interface Replay {
  start: string;
  moves: string;
  /** A letter for each move: step, wall, push or blocked. */
  outcomes: string;
  /** The number of boxes in each push. */
  sizes: number[];
}

/** A burrow after a move. */
export interface Frame {
  picture: string;
  caption: string;
  detail: string;
  from?: Spot;
  to?: Spot;
  /** Who stands in the way of an illegal move. */
  obstacle?: Spot;
}

/** The first wrong move of a trace. */
export interface Wrong {
  move: number;
  words: string;
  /** The warehouse that the trace has there. */
  board?: string;
}

/** A game that can be shown at any of its moves. */
export interface View {
  readonly columns: number;
  readonly rows: number;
  readonly moves: number;
  /** Whether rows and columns are numbered along the canvas's edges. */
  readonly ruled: boolean;
  seek(move: number): { caption: string; detail: string };
  /** Where the mover stands. */
  focus(): Spot;
  /** The cell to keep in sight, if it is another. */
  sight?(): Spot | undefined;
  paint(pen: CanvasRenderingContext2D, camera: Camera, theirs: boolean): void;
}
