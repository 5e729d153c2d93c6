// What the page may ask of the worker, and what `web/src/` replies.

export type Puzzle = "warehouse" | "burrow";

export type Answer = number | "unsolvable" | "not-applicable";

/** The places where a move starts and stops, as indices of `Position.places`. */
export type Move = [from: number, to: number];

export interface Requests {
  recognise(input: Blob): Recognised;
  excerpt(text: Blob, line: number, column: number): [before: string, at: string, after: string] | null;
  generate(puzzle: Puzzle, seed: number): string;
  solve(input: Blob): Answer[];
  /** A whole replay page, opened after some moves. */
  replay(input: Blob, part: number, moves: number): string;
  position(diagram: string, part: number, moves: Move[]): Position;
  hint(diagram: string, part: number, moves: Move[]): Hint;
  drive(input: string): Driven;
  /** With part 0, the number may be either part's. */
  checkAnswer(input: Blob, answer: string, part: number): AnswerCheck;
  verify(input: Blob, trace: Blob): { report: string; page: string | null; noPage: Refused | null };
  rungs(puzzle: Puzzle): { engine: string; idea: string }[];
  timeRung(puzzle: Puzzle, engine: string, seed: number): { inputs: number; seconds: number };
}

export interface Refused {
  message: string;
  line?: number;
  column?: number;
  /** Whether what is no input is the diagrams of a game. */
  isGame?: boolean;
}

export interface Recognised {
  words: string;
  /** A burrow in its clean form. */
  diagram: string | null;
}

export interface Place {
  /** The hallway is row 0. */
  row: number;
  column: number;
  name: string;
  who: string | null;
  /** For whoever stands here, what comes of picking each empty place. */
  picks: ({ to: number; energy: number } | { why: string } | null)[] | null;
}

export interface Position {
  places: Place[];
  steps: string[];
  total: number;
  sorted: boolean;
  hasPart2: boolean;
  diagrams: string;
}

export interface Hint {
  prospect: "best" | "dearer" | "dead";
  next: { from: number; to: number; who: string; whither: string } | null;
  onLeastEnergy: string | null;
  onDeadEnd: string | null;
  /** The move, from 1, that gave up the least energy. */
  gaveUp: number | null;
  /** After how many moves a dead game could last be sorted. */
  lastLive: number | null;
}

export interface Driven {
  picture: string;
  /** What the last move did. */
  turn: string | null;
  robot: [row: number, column: number];
  input: string;
  answers: Answer[];
}

export interface AnswerCheck {
  right: boolean;
  report: string;
  parts: { part: number; mistakes: { name: string; first_move: number | null }[] }[];
}
