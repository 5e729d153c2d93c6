// Drawing and driving a warehouse in the playground, and timing the ladder.

import assert from "node:assert/strict";
import { test } from "node:test";
import { amphibox, frames, saved, valueOf } from "../harness.mjs";
import { playground, shows } from "./harness.mjs";

const cell = (row, column) => `#warehouse [aria-label$="row ${row}, column ${column}"]`;

const picture = page => page.$$eval("#warehouse button", cells =>
  `${cells.map((cell, index) => (index && cell.ariaLabel.endsWith("column 0") ? "\n" : "") + cell.dataset.symbol).join("")}\n`);

/** The page's board and answers must be the program's for the input that it offers. */
async function agrees(page, part, moves) {
  await shows(page, "#turn", `Move ${moves}:`);
  const offered = await valueOf(page, "#test"), input = saved(offered);
  assert.equal(await picture(page), frames(input, part, moves)[0].picture);
  const { part1, part2 } = JSON.parse(amphibox("solve", input, "--format", "jsonl"));
  assert.ok(offered.endsWith(`\n\n${part === 1 ? `Part 1: ${part1}\n` : ""}Part 2: ${part2}\n`), offered);
}

test("a narrow warehouse is drawn, driven by keys and buttons, and offered with its answers", async t => {
  const page = await playground(t, "#job=push");
  await shows(page, "#turn", "row 2, column 2");
  await page.click(cell(2, 5));
  await page.click("#tool-wall");
  await page.click(cell(2, 7));
  await page.click(cell(2, 2));
  await page.click("#tool-floor");
  await page.click(cell(0, 3));
  await page.keyboard.press("ArrowRight");
  await shows(page, "#turn", "Move 1: > push of 3");
  await page.click("#ArrowRight");
  await shows(page, "#turn", "Move 2: > blocked");
  assert.match(await valueOf(page, "#test"), /^#########\n#\.{7}#\n#\.@OOO\.##\n[^]*\n\n>>\n/);
  await agrees(page, 1, 2);
  await page.click("#push-undo");
  await agrees(page, 1, 1);
  await page.click("#with-answers");
  await shows(page, "#test", /\n\n>\n$/);
});

test("wide boxes are drawn whole at any column, by keyboard too, and a smaller map keeps its robot", async t => {
  const page = await playground(t, "#job=push");
  await page.click("#wide");
  await shows(page, "#turn", "row 6, column 6");
  for (const key of ["ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  await agrees(page, 2, 2);
  await page.focus(cell(3, 4));
  for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#test", "##...[].....##\n##...[].....##\n##....@.....##");
  await page.select("#columns", "8");
  await shows(page, "#test", /^########\n##@\.\.\.##\n(##\.\.\.\.##\n){5}########\n/);
});

test("the ladder times every rung, and draws a bar for each", async t => {
  const page = await playground(t, "#job=ladder");
  await page.click("#time");
  await shows(page, "#working", "Timing");
  await shows(page, "#ladder-status", "Done");
  const rungs = await page.$$eval(".ladder li", items => items.map(item => ({
    name: item.querySelector("code").innerText, words: item.innerText, width: item.querySelector(".bar").clientWidth,
  })));
  assert.equal(rungs.map(rung => rung.name).join(" "), "naive flat single portable naive flat astar portable");
  for (const { words, width } of rungs) assert.ok(width > 0 && /[\d.]+ [mµ]?s.*\([\d,]+ inputs\)/.test(words), words);
});
