// What is in sight: of a large board, and on a small screen.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  BURROW, ON_ITS_SIDE, PHONE, TYPICAL, WIDE, amphibox, attribute, boxOf, detail, differences, frames, geometry, inSight, moveOf,
  open, saved, seeded, text, trace, typeMove, withShift,
} from "./harness.mjs";

const LARGE_MAP = saved(amphibox("generate", "warehouse", "--seed", 1, "--size", "300x120", "--moves", 20000));
const DEARER = ["verify", trace("burrow-dearer")];

const robotInSight = async page => inSight(page, [(await detail(page)).match(/\d+/g).map(Number)]);
const following = async page => await attribute(page, "#follow", "aria-pressed") === "true";

async function drag(page, from, to) {
  await page.mouse.move(from, 400);
  await page.mouse.down();
  await page.mouse.move(to, 400);
  await page.mouse.up();
}

test("a large map opens on the robot, follows it, and zooms", async t => {
  const page = await open(t, ["explain", LARGE_MAP], "#part=2");
  for (const move of seeded(3, 20000)) {
    await typeMove(page, move);
    assert.ok(await robotInSight(page) && (await geometry(page)).cell >= 12);
  }
  await page.keyboard.press("+");
  assert.equal((await geometry(page)).cell, 24);
  await drag(page, 1300, 100);
  assert.ok(!await robotInSight(page) && !await following(page));
  await page.keyboard.press("f");
  assert.ok(await robotInSight(page));
  await page.click("#fit");
  assert.ok((await geometry(page)).cell * 600 <= 1400);
});

test("a slip of one pixel is no drag, and after a drag a step leaves the view but a jump does not", async t => {
  const page = await open(t, ["explain", LARGE_MAP], "#part=2");
  await drag(page, 700, 701);
  assert.ok(await following(page));
  for (const key of ["p", "l", "PageDown", "End", "Home"]) {
    await drag(page, 1300, 100);
    await page.keyboard.press("ArrowRight");
    assert.ok(!await robotInSight(page), key);
    await page.keyboard.press(key);
    assert.ok(await robotInSight(page), key);
  }
});

test("Shift and the arrows pan", async t => {
  const page = await open(t, ["explain", LARGE_MAP], "#part=2&move=5");
  for (const [key, way] of [["ArrowRight", [-1, 0]], ["ArrowDown", [0, -1]], ["ArrowLeft", [1, 0]], ["ArrowUp", [0, 1]]]) {
    const before = await geometry(page);
    await withShift(page, key);
    const after = await geometry(page);
    assert.deepEqual([Math.sign(after.x - before.x), Math.sign(after.y - before.y), await moveOf(page)], [...way, 5]);
  }
});

test("on a phone, a jump to a large push shows all of it", async t => {
  const page = await open(t, ["explain", TYPICAL], "#part=2", PHONE);
  await page.keyboard.press("+");
  for (let jump = 0; jump < 40; jump++) {
    await page.keyboard.press("l");
    const move = await moveOf(page), [before, after] = frames(TYPICAL, 2, `${move - 1}-${move}`).map(frame => frame.picture);
    const arrived = differences(before, after).filter(([row, column]) => after.split("\n")[row][column] !== ".");
    assert.ok(arrived.length > 1 && await inSight(page, arrived), `move ${move}`);
  }
});

test("a pile that is longer than the screen is shown whole, and the zoom then comes back", async t => {
  const page = await open(t, ["explain", saved(`@${"O".repeat(60)}${".".repeat(60)}\n\n><`)], "", PHONE);
  const { cell } = await geometry(page);
  await page.keyboard.press("p");
  assert.ok(await inSight(page, [[0, 1], [0, 61]]));
  await page.keyboard.press("ArrowRight");
  assert.equal((await geometry(page)).cell, cell);
});

test("a fault does not crop a board that can be read whole", async t => {
  const { cell, width } = await geometry(await open(t, DEARER, "", { ...PHONE, width: 320 }));
  assert.ok(13 * cell <= width);
});

test("on a phone the board stays put, and the controls fit a finger", async t => {
  for (const words of [["explain", TYPICAL, "--part", 2], ["explain", BURROW, "--part", 2], DEARER]) {
    const page = await open(t, words, "", PHONE);
    const frame = () => page.$eval("#stage", stage => [stage.offsetTop, stage.offsetHeight, document.documentElement.scrollWidth]);
    const start = await frame();
    assert.ok(start[2] <= PHONE.width);
    for (const key of ["b", "ArrowRight", "l", "l", "PageDown", "End", "Home"]) {
      await page.keyboard.press(key);
      assert.deepEqual(await frame(), start);
    }
    const sides = await page.$$eval("button, input, select", controls =>
      controls.filter(control => control.checkVisibility()).flatMap(control => [control.offsetWidth, control.offsetHeight]));
    assert.ok(Math.min(...sides) >= 44);
  }
});

test("on the smallest screens the board stands still, and the whole caption shows", async t => {
  const some = frames(TYPICAL, 2, "0-60").map(frame => frame.picture);
  const pages = [
    ["explain", TYPICAL, "--part", 2], ["explain", BURROW, "--part", 2], DEARER, ["verify", trace("burrow-illegal")],
    ["verify", TYPICAL, saved(some.join("\n"))], ["verify", TYPICAL, saved(some.with(50, some[50].replace("..", "[]")).join("\n"))],
  ];
  for (const words of pages) {
    const page = await open(t, words, "", PHONE);
    for (const [width, height] of [[667, 300], [568, 320], [320, 568], [360, 640], [390, 740], [700, 900], [920, 700]]) {
      await page.setViewport({ ...PHONE, width, height });
      const frames = await page.evaluate(() => {
        const [stage, status, slider] = ["stage", "status", "slider"].map(id => document.getElementById(id));
        const moves = Array.from({ length: 200 }, (_, index) => index < 70 ? index : Number(slider.max) - index + 70);
        return [...new Set(moves.map(move => {
          slider.value = move;
          slider.dispatchEvent(new Event("input"));
          return `${stage.offsetTop} ${stage.offsetHeight}, ${status.scrollHeight - status.clientHeight} hidden`;
        }))];
      });
      assert.match(frames.join("; "), /^\d+ \d+, 0 hidden$/, `${words} at ${width}: ${frames.join("; ")}`);
    }
  }
});

test("a list of tabs that scrolls says so", async t => {
  const many = await open(t, ["verify", saved(readFileSync(trace("burrow-dearer"), "utf8").repeat(12))], "", PHONE);
  await many.waitForSelector("#more", { visible: true });
  assert.match(await text(many, "#more"), /all 13 tabs/);
  await many.setViewport({ ...PHONE, ...WIDE });
  await many.waitForSelector("#more", { hidden: true });
});

test("in forced colours the chosen tab stands out", { skip: process.env.PAGE_BROWSER === "firefox" }, async t => {
  const page = await open(t, DEARER), session = await page.createCDPSession();
  await session.send("Emulation.setEmulatedMedia", { features: [{ name: "forced-colors", value: "active" }] });
  const [chosen, other] = await page.$$eval("#tabs button", buttons => buttons.map(button => getComputedStyle(button).backgroundColor));
  assert.notEqual(chosen, other);
});

test("with the phone on its side, the board and the controls are in view together", async t => {
  for (const words of [["explain", TYPICAL], DEARER]) {
    const page = await open(t, words, "", ON_ITS_SIDE);
    for (const selector of ["#caption", "#board", "#tabs", "#play", "#forward", "#slider"]) {
      const { top, right, bottom } = await boxOf(page, selector);
      assert.ok(top >= 0 && right <= ON_ITS_SIDE.width && bottom <= ON_ITS_SIDE.height, selector);
    }
    assert.ok((await geometry(page)).height >= 200);
  }
});

test("a swipe that has no more board to move scrolls the page", async t => {
  for (const [words, viewport] of [[DEARER, ON_ITS_SIDE], [["explain", TYPICAL, "--part", 2], { ...ON_ITS_SIDE, height: 260 }]]) {
    const page = await open(t, words, "", viewport), { left, top, bottom } = await boxOf(page, "#board");
    for (let swipe = 0; swipe < 12 && await page.evaluate(() => scrollY) === 0; swipe++) {
      const finger = await page.touchscreen.touchStart(left + 100, Math.floor(bottom) - 5);
      for (const y of [(top + bottom) / 2, top]) await finger.move(left + 100, Math.ceil(y));
      await finger.end();
    }
    assert.ok(await page.evaluate(() => scrollY) > 0);
  }
});
