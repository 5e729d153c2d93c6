// The page's address, which holds the job and the game of the burrow, so that a link carries them.
//
// Version 1 is `#job=play&v=1&burrow=…&part=1&moves1=11-3.13-5&moves2=…&coach=off`. In the diagram, `-`
// stands for a wall and `_` for the end of a line. A move is two places. They count from 0 along the
// hallway, and then down each room.

/** @import { Move } from "./types.js" */

const VERSION = "1";

/** @typedef {{ diagram: string, part: number, moves: Move[][], coach: boolean }} Game */

const read = () => new URLSearchParams(location.hash.slice(1));

/**
 * @param {URLSearchParams} fields
 * @param {boolean} newEntry Whether Back is to return to the address before.
 */
function write(fields, newEntry) {
  try {
    history[newEntry ? "pushState" : "replaceState"](null, "", `#${fields}`);
  } catch {
    // A browser may refuse many changes in a row. The next one makes up for it.
  }
}

export const readJob = () => read().get("job");

/** @param {string} job */
export function writeJob(job) {
  const fields = read();
  fields.set("job", job);
  write(fields, false);
}

/** @returns {Game | string | null} The game, or why it cannot be read, or nothing if there is none. */
export function readGame() {
  const fields = read(), burrow = fields.get("burrow");
  if (burrow === null) return null;
  if (fields.get("v") !== VERSION) return "it is from another version of this page";
  const lists = ["moves1", "moves2"].map(name => fields.get(name)?.split(".").filter(Boolean) ?? []);
  if (!lists.flat().every(move => /^\d{1,3}-\d{1,3}$/.test(move))) return "its moves are damaged";
  return {
    diagram: burrow.replaceAll("-", "#").replaceAll("_", "\n"),
    part: fields.get("part") === "2" ? 2 : 1,
    moves: lists.map(list => list.map(move => /** @type {Move} */ (move.split("-").map(Number)))),
    coach: fields.get("coach") !== "off",
  };
}

/**
 * Puts a game in the address, and gives a link to it.
 * @param {Game} game
 * @param {boolean} newEntry
 */
export function writeGame({ diagram, part, moves, coach }, newEntry) {
  const burrow = diagram.replaceAll("#", "-").replaceAll("\n", "_");
  const fields = new URLSearchParams({ job: "play", v: VERSION, burrow, part: String(part) });
  moves.forEach((list, index) => list.length && fields.set(`moves${index + 1}`, list.map(move => move.join("-")).join(".")));
  if (!coach) fields.set("coach", "off");
  const link = new URL(`#${fields}`, location.href).href;
  fields.set("job", readJob() ?? "play");
  write(fields, newEntry);
  return link;
}
