// Makes pages with the program, opens them in a browser, and reads their boards back from the pixels.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launch } from "./browser.mjs";

const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "amphibox-page-"));
let files = 0;

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const COLOURS = {
  floor: "#1d2330", wall: "#566079", box: "#e0a642", pushed: "#56d68a", stuck: "#b48cff",
  stop: "#ff3b30", robot: "#4cc9ff", wrong: "#ff5cb8", bright: "#ffffff", page: "#14181f", better: "#7dffb0",
};

export const WIDE = { width: 1400, height: 900 };
export const PHONE = { width: 390, height: 740, hasTouch: true, isMobile: true };
export const ON_ITS_SIDE = { ...PHONE, width: 740, height: 340 };

/** The path of one of the project's files. */
export const project = path => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const trace = name => project(`tests/cases/traces/${name}.txt`);
export const TYPICAL = project("inputs/warehouse/warehouse-0000.txt");
export const BURROW = project("inputs/burrow/burrow-0000.txt");

/** Saves a text, and gives its path. */
export function saved(text, name = `file-${files++}`) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

export function amphibox(...words) {
  const { stdout, stderr } = spawnSync(process.env.AMPHIBOX, words.map(String), { encoding: "utf8", maxBuffer: 1 << 28 });
  if (!stdout) throw new Error(stderr);
  return stdout;
}

/** What `explain` prints for some moves. */
export function frames(input, part, moves) {
  return JSON.parse(amphibox("explain", input, "--part", part, "--moves", moves, "--format", "json")).frames;
}

/** Opens a document. The test fails if it throws, or asks the network for anything. */
export async function openHtml(test, html, hash = "", viewport = WIDE) {
  const page = await browser.newPage();
  await page.setViewport(viewport);
  const faults = [];
  page.on("pageerror", error => faults.push(error));
  page.on("request", request => /^(file|data|blob|about):/.test(request.url()) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    if (faults.length) throw new Error(faults.join("\n"));
  });
  await page.goto(pathToFileURL(saved(html, `page-${files++}.html`)) + hash);
  return page;
}

/** Opens the page that a command writes. */
export const open = (test, words, hash, viewport) => openHtml(test, amphibox(...words, "--html", "-"), hash, viewport);

/** The text of an element that the user can see. */
export const text = (page, selector) => page.$eval(selector, found => found.checkVisibility() ? found.innerText : "");
export const attribute = (page, selector, name) => page.$eval(selector, (found, name) => found.getAttribute(name), name);
export const valueOf = (page, selector) => page.$eval(selector, found => found.value);
export const caption = page => text(page, "#caption");
export const detail = page => text(page, "#detail");
export const moveOf = async page => Number(await valueOf(page, "#slider"));
export const chooseTab = (page, number) => page.click(`#tabs button:nth-child(${number})`);

/** Where an element is in the window. */
export const boxOf = (page, selector) => page.$eval(selector, found => found.getBoundingClientRect().toJSON());

export async function typeMove(page, move) {
  await page.$eval("#move", (field, move) => {
    field.focus();
    field.value = move;
  }, move);
  await page.keyboard.press("Enter");
}

export async function withShift(page, key) {
  await page.keyboard.down("Shift");
  await page.keyboard.press(key);
  await page.keyboard.up("Shift");
}

/** Where the board's corner is on the canvas, the size of a cell, and the canvas's own size. */
export const geometry = page => page.$eval("#board", ({ dataset, clientWidth, clientHeight }) => ({
  x: Number(dataset.x), y: Number(dataset.y), cell: Number(dataset.cell), width: clientWidth, height: clientHeight,
}));

/** Whether the whole of each cell is on the canvas, and clear of the rulers. */
export async function inSight(page, spots) {
  const { x, y, cell, width, height } = await geometry(page);
  const within = (at, size) => at >= 18 && at + cell <= size + 1;
  return spots.every(([row, column]) => within(x + column * cell, width) && within(y + row * cell, height));
}

/** The cells in which two pictures differ. */
export function differences(one, other) {
  const rows = other.split("\n");
  return one.split("\n").flatMap((line, row) => [...line].flatMap((cell, column) => cell === rows[row][column] ? [] : [[row, column]]));
}

/** The colour in each cell of a picture's size, at a point given as fractions of a cell. */
export function colours(page, picture, [across, down]) {
  const lines = picture.trimEnd().split("\n");
  return page.$eval("#board", (canvas, { rows, columns, across, down }) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const [x, y, cell] = [canvas.dataset.x, canvas.dataset.y, canvas.dataset.cell].map(Number);
    const pixel = (start, cells) => Math.floor((start + cells * cell) * devicePixelRatio);
    return Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, column) => {
      const at = 4 * (pixel(y, row + down) * canvas.width + pixel(x, column + across));
      return `#${[...data.subarray(at, at + 3)].map(byte => byte.toString(16).padStart(2, "0")).join("")}`;
    }));
  }, { rows: lines.length, columns: lines[0].length, across, down });
}

/** The warehouse on the canvas, as text. The point that is read lies clear of arrows and crosses. */
export async function warehouse(page, like) {
  const symbols = { [COLOURS.floor]: ".", [COLOURS.wall]: "#", [COLOURS.robot]: "@" };
  for (const box of [COLOURS.box, COLOURS.pushed, COLOURS.stuck]) symbols[box] = "O";
  const rows = (await colours(page, like, [0.5, 0.15])).map(row => row.map(colour => symbols[colour] ?? "?").join(""));
  const text = `${rows.join("\n")}\n`;
  return like.includes("[") ? text.replaceAll("OO", "[]") : text;
}

/** The burrow on the canvas, without the numbers and letters on its walls. */
export async function burrow(page, like) {
  const grid = (await colours(page, like, [0.05, 0.05])).map(row => row.map(colour => ({ [COLOURS.wall]: "#", [COLOURS.floor]: "." })[colour] ?? " "));
  for (const { text, row, column } of await texts(page)) if (grid[row][column] === ".") grid[row][column] = text;
  return grid.map(row => `${row.join("").trimEnd()}\n`).join("");
}

export function seeded(seed, below) {
  return Array.from({ length: 8 }, () => (seed = seed * 48271 % 2147483647) % below).sort((a, b) => a - b);
}

/** The cells that have a colour, each as `row,column`. */
export const where = (grid, colour) =>
  grid.flatMap((line, row) => line.flatMap((found, column) => found === colour ? [`${row},${column}`] : []));

/** Every text that the canvas is given in one drawing, with its colour and the cell where it stands. */
export async function texts(page) {
  await page.evaluate(() => {
    const pen = document.getElementById("board").getContext("2d");
    window.written = [];
    pen.fillText = (text, x, y) => window.written.push({ text, x, y, colour: pen.fillStyle });
    document.getElementById("fit").click();
    delete pen.fillText;
  });
  const { x, y, cell } = await geometry(page);
  return (await page.evaluate(() => window.written)).map(written => ({
    text: written.text, colour: written.colour, row: Math.floor((written.y - y) / cell), column: Math.floor((written.x - x) / cell),
  }));
}
