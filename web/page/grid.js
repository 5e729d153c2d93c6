// A board of buttons that is one stop of the Tab key. The arrow keys move within it.

/** @type {Record<string, [down: number, right: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Grid {
  /**
   * @param {HTMLElement} board
   * @param {(index: number) => void} press
   */
  constructor(board, press) {
    this.board = board;
    this.press = press;
    /** @type {{ row: number, column: number }[]} */
    this.spots = [];
    /** @type {HTMLButtonElement[]} */
    this.buttons = [];
    board.onkeydown = event => {
      if (!Object.hasOwn(ARROWS, event.key)) return;
      event.preventDefault();
      const [down, right] = ARROWS[event.key], from = this.spots[this.buttons.findIndex(it => it === event.target)];
      const ahead = this.spots.filter(it => Math.sign(it.row - from.row) === down && Math.sign(it.column - from.column) === right);
      const distance = (/** @type {typeof from} */ it) => Math.abs(it.row - from.row + it.column - from.column);
      this.buttons[this.spots.indexOf(ahead.sort((one, other) => distance(one) - distance(other))[0])]?.focus();
    };
  }

  /**
   * Gives a button for each spot. They stay the same buttons while the spots do, and so keep the focus.
   * @param {{ row: number, column: number }[]} spots
   */
  layOut(spots) {
    const plan = (/** @type {typeof spots} */ list) => list.map(({ row, column }) => [row, column]).join();
    if (plan(spots) === plan(this.spots)) return this.buttons;
    this.spots = spots;
    this.buttons = spots.map(({ row, column }, index) => {
      const cell = Object.assign(document.createElement("button"), { onclick: () => this.press(index) });
      cell.style.gridArea = `${row + 1} / ${column + 1}`;
      cell.onfocus = () => this.enterAt(index);
      return cell;
    });
    this.enterAt(0);
    this.board.style.setProperty("--columns", String(Math.max(...spots.map(spot => spot.column)) + 1));
    this.board.replaceChildren(...this.buttons);
    return this.buttons;
  }

  /** @param {number} index The button that the Tab key reaches. */
  enterAt(index) {
    this.buttons.forEach((cell, at) => cell.tabIndex = at === index ? 0 : -1);
  }
}
