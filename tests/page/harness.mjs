// Makes pages with the program, opens them in Chromium, and reads their boards back from the pixels.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const { chromium } = createRequire(new URL("../../.ci/js/", import.meta.url))("playwright-core");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
const folder = mkdtempSync(join(tmpdir(), "amphibox-page-"));
let files = 0;

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const COLOURS = {
  floor: "#1d2330", wall: "#566079", box: "#e0a642", pushed: "#56d68a", stuck: "#b48cff",
  stop: "#ff3b30", robot: "#4cc9ff", wrong: "#ff5cb8", bright: "#ffffff",
};

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

/** The path of one of the project's files. */
export const project = path => fileURLToPath(new URL(`../../${path}`, import.meta.url));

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
export async function openHtml(test, html, hash = "", options = {}) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...options });
  const faults = [];
  page.on("pageerror", error => faults.push(error));
  page.on("request", request => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    if (faults.length) throw new Error(faults.join("\n"));
  });
  await page.goto(pathToFileURL(saved(html, `page-${files++}.html`)) + hash);
  return page;
}

/** Opens the page that a command writes. */
export const open = (test, words, hash, options) => openHtml(test, amphibox(...words, "--html", "-"), hash, options);

export const caption = page => page.textContent("#caption");
export const detail = page => page.textContent("#detail");
export const moveOf = async page => Number(await page.inputValue("#slider"));

export async function typeMove(page, move) {
  await page.fill("#move", String(move));
  await page.press("#move", "Enter");
}

/** Where the board's corner is on the canvas, the size of a cell, and the canvas's own size. */
export const geometry = page => page.$eval("#board", ({ dataset, clientWidth, clientHeight }) => ({
  x: Number(dataset.x), y: Number(dataset.y), cell: Number(dataset.cell), width: clientWidth, height: clientHeight,
}));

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

/** The cells that have a colour, each as `row,column`. */
export const where = (grid, colour) =>
  grid.flatMap((line, row) => line.flatMap((found, column) => found === colour ? [`${row},${column}`] : []));

/** Every text that the canvas is given in one drawing, with the cell where it stands. */
export async function texts(page) {
  await page.evaluate(() => {
    const pen = document.getElementById("board").getContext("2d");
    window.written = [];
    pen.fillText = (text, x, y) => window.written.push({ text, x, y });
    document.getElementById("fit").click();
    delete pen.fillText;
  });
  const { x, y, cell } = await geometry(page);
  return (await page.evaluate(() => window.written)).map(written => ({
    text: written.text, row: Math.floor((written.y - y) / cell), column: Math.floor((written.x - x) / cell),
  }));
}
