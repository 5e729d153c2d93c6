// Editing the picture of a small warehouse. A wall stands all around it, and it has one robot.

/** @typedef {"wall" | "box" | "robot" | "floor"} Tool */

/** @param {string} picture */
const cellsOf = picture => picture.trimEnd().split("\n").map(line => [...line]);

/** @param {string[][]} cells */
const pictureOf = cells => cells.map(line => `${line.join("")}\n`).join("").replace(/\[(?!\])|(?<!\[)\]/g, ".");

/** @param {string} picture */
export function sizeOf(picture) {
  const cells = cellsOf(picture);
  return { columns: cells[0].length, rows: cells.length };
}

/**
 * The thickness of the wall at either side.
 * @param {boolean} wide
 */
const side = wide => wide ? 2 : 1;

/**
 * A picture with something drawn on it, or the same one if there is no room for that.
 * @param {string} picture
 * @param {boolean} wide
 * @param {Tool} tool
 * @param {{ row: number, column: number }} spot
 */
export function draw(picture, wide, tool, { row, column }) {
  const symbols = [...{ wall: "#", box: wide ? "[]" : "O", robot: "@", floor: "." }[tool]];
  const cells = cellsOf(tool === "robot" ? picture.replace("@", ".") : picture), line = cells[row];
  const isInside = row > 0 && row < cells.length - 1 && column >= side(wide) && column + symbols.length <= line.length - side(wide);
  if (!isInside || line.slice(column, column + symbols.length).includes("@")) return picture;
  line.splice(column, symbols.length, ...symbols);
  return pictureOf(cells);
}

/**
 * A picture cut or filled to another size. A robot that is cut off goes to the top left.
 * @param {string} picture
 * @param {boolean} wide
 * @param {{ columns: number, rows: number }} size
 */
export function resize(picture, wide, { columns, rows }) {
  const inner = cellsOf(picture).slice(1, -1).map(line => line.slice(side(wide), -side(wide)));
  const cells = Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, column) => {
    const isWall = row === 0 || row === rows - 1 || column < side(wide) || column >= columns - side(wide);
    return isWall ? "#" : inner[row - 1]?.[column - side(wide)] ?? ".";
  }));
  if (!cells.flat().includes("@")) cells[1][side(wide)] = "@";
  return pictureOf(cells);
}
