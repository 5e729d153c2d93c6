// Getting about in the page. Its clock is a fake one wherever time matters.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { PHONE, amphibox, caption, frames, moveOf, open, openHtml, project, saved, typeMove } from "./harness.mjs";

const INPUT = project("inputs/warehouse/warehouse-0000.txt");
const EXPLAIN = ["explain", INPUT];

async function withFakeClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3600_000);
  return page;
}

const address = (page, hash) => page.waitForFunction(hash => location.hash === hash, hash);

test("a move can be typed, and stays in the address with its part", async t => {
  const page = await open(t, EXPLAIN);
  await page.keyboard.press("g");
  await page.keyboard.type("12,345\n");
  await page.getByText("part 2").click();
  await address(page, "#part=2&move=12345");
  await page.reload();
  assert.equal(await caption(page), frames(INPUT, 2, 12345)[0].caption);
  await typeMove(page, "1.5");
  assert.deepEqual([await moveOf(page), await page.getAttribute("#move", "aria-invalid")], [12345, "true"]);
  await typeMove(page, 99999);
  assert.equal(await moveOf(page), 20000);
});

test("jumps go to the next push and the next large one", async t => {
  const page = await open(t, EXPLAIN, "#part=2&move=100"), later = frames(INPUT, 2, "101-1500");
  const [first, second] = later.filter(frame => frame.boxes > 0).map(frame => frame.after);
  await page.click("#push");
  await page.keyboard.press("p");
  assert.equal(await moveOf(page), second);
  await page.keyboard.press("Shift+P");
  assert.equal(await moveOf(page), first);
  await page.fill("#least", "3");
  await page.click("#large");
  assert.equal(await moveOf(page), later.find(frame => frame.after > first && frame.boxes >= 3).after);
});

test("choosing the part again keeps the move, and Space plays and pauses anywhere", async t => {
  const page = await withFakeClock(await open(t, EXPLAIN, "#part=1&move=500"));
  await page.getByText("part 1").click();
  assert.equal(await moveOf(page), 500);
  for (const focus of ["#tabs button", "#tabs button + button", "#play", "#back", "#slider", "#move", "#speed", "#least"]) {
    await page.focus(focus);
    const before = await moveOf(page);
    await page.keyboard.press("Space");
    await page.clock.runFor(100);
    await page.keyboard.press("Space");
    const paused = await moveOf(page);
    await page.clock.runFor(100);
    assert.ok(paused > before && paused === await moveOf(page), focus);
  }
  assert.equal(await page.getAttribute("#tabs button", "aria-pressed"), "true");
});

test("dragging the slider holds the position", async t => {
  const page = await withFakeClock(await open(t, EXPLAIN));
  await page.click("#play");
  const { x, y, width, height } = await page.locator("#slider").boundingBox();
  await page.mouse.move(x + 8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2);
  const held = await moveOf(page);
  await page.clock.runFor(500);
  assert.ok(Math.abs(held - 10000) < 100 && held === await moveOf(page));
});

test("after Back, the slider and the board agree", async t => {
  const page = await open(t, EXPLAIN);
  const agree = async (part, move) => {
    await page.waitForFunction(text => document.getElementById("caption")?.textContent === text, frames(INPUT, part, move)[0].caption);
    assert.deepEqual([await moveOf(page), await page.inputValue("#move")], [move, String(move)]);
  };
  await typeMove(page, 700);
  await page.getByText("part 2").click();
  await page.locator("#slider").fill("9000");
  await address(page, "#part=2&move=9000");
  await page.goto("about:blank");
  await page.goBack();
  await agree(2, 9000);
  await page.goBack();
  await agree(1, 700);
});

test("the keys are listed, the canvas has a label, and the caption is a live region", async t => {
  const page = await open(t, EXPLAIN, "#part=1&move=7");
  assert.match(await page.innerText("#keys"), /Space play or pause.*P next push/s);
  assert.match(await page.getByRole("img").getAttribute("aria-label"), /warehouse, move 7 of 20000/);
  assert.match(await page.getByRole("status").textContent(), /move 7 of 20000/);
  assert.equal(await page.getAttribute("#status", "aria-live"), "polite");
});

test("on a phone the board stays put, and the controls fit a finger", async t => {
  for (const input of [INPUT, project("inputs/burrow/burrow-0000.txt")]) {
    const page = await open(t, ["explain", input], "#part=2", PHONE);
    const frame = () => page.$eval("#stage", stage => [stage.offsetTop, stage.offsetHeight, document.documentElement.scrollWidth]);
    const start = await frame();
    assert.equal(start[2], PHONE.viewport.width);
    for (const key of ["ArrowRight", "l", "l", "PageDown", "End"]) {
      await page.keyboard.press(key);
      assert.deepEqual(await frame(), start);
    }
    for (const control of await page.locator("button:visible, input:visible, select:visible").all()) {
      const { width, height } = await control.boundingBox();
      assert.ok(width >= 44 && height >= 44);
    }
  }
});

test("a name stays text", async t => {
  const id = "</script><!--<script>{data}{style}<img src=x>\u2028\"\\";
  const input = saved(JSON.stringify({ id, text: readFileSync(project("inputs/edge/diamond.txt"), "utf8") }), "in.jsonl");
  const page = await open(t, ["explain", input]);
  assert.ok((await page.textContent("#title")).includes(id) && await page.locator("img").count() === 0);
});

test("the page works in a sandboxed frame, as in a notebook", async t => {
  const escaped = amphibox(...EXPLAIN, "--html", "-").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const page = await openHtml(t, `<meta charset="utf-8"><iframe sandbox="allow-scripts" width="900" height="640" srcdoc="${escaped}"></iframe>`);
  await page.frameLocator("iframe").locator("#forward").click();
  assert.equal(await page.frameLocator("iframe").locator("#caption").textContent(), frames(INPUT, 1, 1)[0].caption);
});
