// What `json.rs` writes into the page, and what the scripts expect of each other.

import type { Camera } from "./camera.js";

/** A row and a column of a picture, from 0. */
export type Spot = [row: number, column: number];

/** A rectangle of cells. `bottom` and `right` are one past the last. */
export interface Area { top: number; left: number; bottom: number; right: number }

/** How a verdict is coloured and signed. An open one is neither right nor wrong. */
export type Grade = "right" | "wrong" | "open";

export interface Data {
  title: string;
  /** The verdict on a whole trace, and the notes that belong to none of its games. */
  overall?: { grade: Grade; words: string; notes: string[] };
  tabs: Tab[];
  /** Where the page opens if its address does not say. */
  open: { tab: string; move: number };
}

/** One game. With neither `replay` nor `burrow`, the input has no such part. */
export interface Tab {
  /** Its name in the address. */
  id: string;
  title: string;
  replay?: Replay;
  /** `doors` has the hallway cell above each room. */
  burrow?: { doors: number[]; frames: Frame[] };
  verdict?: Verdict;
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
  /** Whether the trace skips this move, so that it was filled in. */
  filled?: true;
}

/** What `verify` says of a game. A burrow's best route has one with no grade. */
export interface Verdict {
  grade?: Grade;
  headline: string;
  advice?: string;
  notes: string[];
  /** The fault that gives the verdict, and then any earlier one. */
  faults: Fault[];
  /** The move after which an unfinished trace stops. */
  stop?: number;
  /** Words for the moves from `first` to `last`. The first entry that has a move counts. */
  remarks: { first: number; last: number; words: string }[];
}

export interface Fault {
  /** The move at which the page shows it. */
  move: number;
  /** Whether what is drawn there is known to be to blame. */
  pinned?: true;
  /** What its button says. */
  name: string;
  words: string;
  /** The warehouse that the trace has. */
  board?: { picture: string; caption: string };
  /** The burrow after a move that would have kept the least energy in reach. */
  better?: Frame;
}

/** A game that can be shown at any of its moves. */
export interface View {
  readonly columns: number;
  readonly rows: number;
  readonly moves: number;
  /** Whether rows and columns are numbered along the canvas's edges. */
  readonly ruled: boolean;
  /** With `other`, the trace's board or the better move stands in for the picture at a fault. */
  seek(move: number, other: boolean): { caption: string; detail: string };
  /** Where the mover stands, if the picture has one. */
  focus(): Spot | undefined;
  /** What the words on this move name, and then any lesser parts that will do if it is too large to read. */
  subjects(): Area[];
  paint(pen: CanvasRenderingContext2D, camera: Camera): void;
}
