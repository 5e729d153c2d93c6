// Playing the burrow in the playground.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, amphibox, attribute, saved, text, valueOf } from "../harness.mjs";
import { hallway, linkTo, move, paste, playground, room, shows } from "./harness.mjs";

/** Its least energy is 4600, with C going to cell 9 first. */
const SWAP = "#############\n#...........#\n###A#B#D#C###\n  #A#B#C#D#\n  #########\n";
const IN_REACH = "The least energy is still in reach.";

async function open(t, hash, viewport) {
  const page = await playground(t, hash, viewport);
  await shows(page, "#prospect", /\w/);
  return page;
}

test("the hints come in two steps, and lead to the least energy in both parts", async t => {
  const page = await open(t, "#job=play");
  for (const [part, least] of [[1, "6688"], [2, "30218"]]) {
    await page.click(`#part-${part}`);
    await shows(page, "#total", /^0$/);
    for (let number = 1; !(await text(page, "#said")).startsWith("Everyone is home"); number++) {
      await shows(page, "#prospect", IN_REACH);
      assert.ok(!(await text(page, "main")).includes(least));
      await page.click("#hint");
      await shows(page, "#said", /^Move the \w in [\w ]+\.$/);
      const from = await page.$eval("#burrow .hinted", cell => `#burrow [aria-label^="${cell.ariaLabel.replace(", hinted", "")}"]`);
      await page.click("#hint");
      await shows(page, "#said", "It goes to");
      await move(page, from, "#burrow .hinted:not([aria-pressed])", number);
    }
    await shows(page, "#prospect", "Everyone is home, with the least energy.");
    assert.equal(await text(page, "#total"), least);
    const report = JSON.parse(amphibox("verify", saved(await valueOf(page, "#diagrams")), "--format", "json"));
    assert.deepEqual([report.right, report.games[0].part], [true, part]);
  }
});

test("a pick shows each energy, and a place that is not allowed says why", async t => {
  const page = await open(t, linkTo(SWAP));
  await page.click(room("D"));
  await shows(page, "#said", "can go to 7 places");
  assert.equal(await attribute(page, hallway(10), "aria-label"), "hallway cell 10, go here for 300 energy");
  await page.click(hallway(6));
  await shows(page, "#said", "nobody may stop above a door");
  await page.click(hallway(7));
  await shows(page, "#total", "200");
  for (const [from, to, why] of [
    [hallway(7), hallway(9), "may move only into its room"], [hallway(7), room("D"), "may enter only its own room"],
    [room("C"), hallway(9), "walks through C in hallway cell 7"], [room("B", 2), hallway(0), "walks through B in room B"],
  ]) {
    await page.keyboard.press("Escape");
    await page.click(from);
    await page.click(to);
    await shows(page, "#said", why);
  }
  assert.equal(await text(page, "#total"), "200");
});

test("the move that gave up the least energy is named, unless that is turned off", async t => {
  const page = await open(t, linkTo(SWAP));
  await move(page, room("D"), hallway(10), 1);
  await move(page, room("C"), room("D"), 2);
  await shows(page, "#prospect", "given up by move 1.");
  assert.doesNotMatch(await text(page, "main"), /4600|4800/);
  await page.click("#coach");
  await page.waitForFunction(() => location.hash.includes("coach=off"));
  await page.click("#hint");
  await shows(page, "#said", "Move the C");
  assert.equal(await text(page, "#prospect"), "");
  await page.click("#coach");
  await shows(page, "#prospect button", "Back to before move 1");
  await page.click("#prospect button");
  await shows(page, "#prospect", IN_REACH);
  for (const [id, total] of [["redo", 300], ["redo", 4300], ["undo", 300], ["restart", 0]]) {
    await page.click(`#${id}`);
    await shows(page, "#total", new RegExp(`^${total}$`));
  }
});

test("a dead position says so, and goes back to the last live one", async t => {
  const page = await open(t, linkTo("#############\n#...........#\n###D#B#C#A###\n  #########\n"), PHONE);
  // A and D end up face to face.
  for (const cell of [room("D"), hallway(5), room("A"), hallway(3)]) await page.tap(cell);
  await shows(page, "#prospect", "No moves bring everyone home from here. The last live position is after move 1.");
  await page.tap("#prospect button");
  await shows(page, "#said", "Move 1: A from room D to hallway cell 5");
});

test("it is played by keyboard alone", async t => {
  const page = await open(t, linkTo(SWAP));
  while (!await page.evaluate(() => document.activeElement.closest("#burrow") !== null)) await page.keyboard.press("Tab");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter", "ArrowUp", "ArrowRight", " "]) {
    await page.keyboard.press(key);
  }
  await shows(page, "#said", "Move 1: C from room D to hallway cell 9, energy 200, total 200.");
  await page.keyboard.down("Control");
  for (const [key, total] of [["z", /^0$/], ["y", /^200$/]]) {
    await page.keyboard.press(key);
    await shows(page, "#total", total);
  }
  await page.keyboard.up("Control");
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "undo");
});

test("a game survives a reload, another job and another burrow, and a link carries it", async t => {
  const page = await playground(t);
  await paste(page, "#input", SWAP);
  await shows(page, "#play-input", "Play");
  await page.click("#play-input");
  await shows(page, "#prospect", IN_REACH);
  await move(page, room("D"), hallway(9), 1);
  const link = await valueOf(page, "#link");
  await page.click("#to-solve");
  await page.reload();
  await paste(page, "#input", SWAP);
  await shows(page, "#play-input", "Play");
  await page.click("#play-input");
  await shows(page, "#total", "200");
  await page.click("#another");
  await shows(page, "#total", /^0$/);
  await page.evaluate(() => history.back());
  await shows(page, "#total", "200");

  // Links of version 1 must always open.
  const stored = "#job=play&v=1&burrow=-------------_-...........-_---A-B-D-C---_++-A-B-C-D-_++---------_&part=1&moves1=17-9";
  assert.equal(new URL(link).hash, stored);
  await shows(await open(t, stored), "#said", "Move 1: C from room D to hallway cell 9");
});

test("a damaged link is refused with its cause, and stays text", async t => {
  const page = await open(t, "#job=play");
  for (const [hash, cause] of [
    [linkTo("#############\n#<img src=x>#\n###A#B#D#C###\n"), "unknown character"], [linkTo(SWAP, "&moves1=17-8"), "above a door"],
    [linkTo(SWAP, "&moves2=999-0"), "no such place"], [linkTo(SWAP, "&moves1=x"), "moves are damaged"],
    [linkTo(SWAP, `&moves1=${"11-0.0-11.".repeat(501)}`), "at most 1000 moves"], ["#job=play&v=2&burrow=x", "another version"],
  ]) {
    await page.evaluate(hash => location.hash = hash, hash);
    await shows(page, "#said", new RegExp(`^The game in this link cannot be opened: .*${cause}`));
  }
  assert.equal(await page.$("img"), null);
});
