// A burrow as a board of buttons.

import { KINDS } from "../../src/explain/page/burrow.js";
import { make } from "../../src/explain/page/dom.js";

/** @import { Grid } from "./grid.js" */
/** @import { Move, Position } from "./types.js" */

/** A walk has under 100 steps, so this loses no digit, and it fits a cell on a phone. */
const BRIEF = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * @param {Grid} grid
 * @param {Position} position
 * @param {number | null} picked The place of the amphipod that is to move.
 * @param {number[]} hinted
 * @param {Move} [last]
 */
export function drawBurrow(grid, { places }, picked, hinted, last) {
  const picks = picked === null ? [] : places[picked].picks ?? [];
  const doors = places.filter(place => place.row === 1).map(place => place.column);
  const depth = Math.max(...places.map(place => place.row));
  grid.layOut(places).forEach((cell, index) => {
    const { row, column, name, who } = places[index], pick = picks[index];
    const energy = pick && "to" in pick && pick.to === index ? pick.energy : null, isHinted = hinted.includes(index);
    const home = Object.keys(KINDS)[doors.indexOf(column)];
    const shown = make("span", who ?? (energy === null ? "" : BRIEF.format(energy)));
    shown.className = who ? "amphipod" : energy === null ? "" : "target";
    shown.style.setProperty("--kind", KINDS[who ?? (picked === null ? "" : places[picked].who ?? "")] ?? "");
    cell.replaceChildren(shown);
    cell.ariaLabel = [who ? `${who} in ${name}` : name, energy && `go here for ${energy} energy`, isHinted && "hinted"].filter(Boolean).join(", ");
    cell.ariaPressed = who ? String(index === picked) : null;
    cell.classList.toggle("hinted", isHinted);
    cell.classList.toggle("last", Boolean(last?.includes(index)));
    cell.dataset.above = row === 0 ? String(column) : "";
    cell.dataset.below = row === depth ? home : "";
  });
}
