// One tab of the page: its game, its verdict, and where the user left it.

import { BurrowView } from "./burrow.js";
import { Camera } from "./camera.js";
import { element, make, markUnless, setParagraphs } from "./dom.js";
import { WarehouseView } from "./warehouse.js";

/** @import { Tab } from "./types.js" */

/** The moves by which Page Up and Page Down go. */
export const MANY_MOVES = 100;

export class Pane {
  /** @param {Tab} tab */
  constructor(tab) {
    this.tab = tab;
    this.faults = tab.verdict?.faults ?? [];
    this.warehouse = tab.replay && new WarehouseView(tab.replay, this.faults[0]);
    this.view = this.warehouse ?? (tab.burrow && new BurrowView(tab.burrow, this.faults));
    this.camera = this.view && new Camera(this.view);
    this.moves = this.view?.moves ?? 0;
    /** Where the tab opens, if its verdict points at a move. */
    this.opening = this.faults[0]?.move ?? tab.verdict?.stop;
    this.move = this.opening ?? 0;
    this.speed = !this.warehouse ? 2 : this.moves > 2000 ? 100 : 10;
    this.large = this.warehouse?.largeSize() ?? 2;
    this.button = make("button", tab.title);
    if (tab.verdict?.grade) this.button.dataset.grade = tab.verdict.grade;
  }

  /** The fault that is shown at the present move. */
  fault() {
    return this.faults.find(fault => fault.move === this.move);
  }

  /** The fault that has the trace's board or a better move, to show in place of the present picture. */
  faultWithOther() {
    return this.faults.find(fault => fault.board ?? fault.better);
  }

  /** What the trace has to do with the present move. */
  remark() {
    return this.tab.verdict?.remarks.find(({ first, last }) => first <= this.move && this.move <= last)?.words;
  }

  /**
   * Sets all that is the same at every move: the verdict, and which controls and keys there are.
   * @param {string[]} traceNotes The notes on the trace as a whole.
   */
  present(traceNotes) {
    const { view, moves, faults, tab: { verdict, replay } } = this, other = this.faultWithOther();
    markUnless("hidden", {
      stage: view, tools: view, keys: view, transport: moves, many: moves > MANY_MOVES,
      pushes: replay?.sizes.length, larger: replay?.sizes.some(size => size > 1), verdict, remark: verdict,
      faults: faults.length, earlier: faults[1], theirs: other?.board, better: other?.better, stop: verdict?.stop !== undefined,
    });
    for (const [index, id] of ["wrong", "earlier"].entries()) {
      element(id).textContent = faults[index]?.name ?? "";
      element(`${id}-key`).textContent = faults[index]?.name.toLowerCase() ?? "";
    }
    element("verdict").dataset.grade = verdict?.grade ?? "";
    element("headline").textContent = verdict?.headline ?? "";
    setParagraphs("reasons", [...faults.map(fault => fault.words), verdict?.advice ?? [], ...traceNotes].flat());
    setParagraphs("notes", verdict?.notes ?? []);
    element("status").classList.toggle("brief", !replay);
  }
}
