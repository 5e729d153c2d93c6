// A page from `verify` says what the report says.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import {
  COLOURS, PHONE, TYPICAL, WIDE, amphibox, burrow, caption, chooseTab, colours, detail, differences, frames, geometry,
  inSight, moveOf, open, saved, text, texts, trace, typeMove, warehouse, where,
} from "./harness.mjs";

const SMALL = trace("warehouse"), WRONG = ["verify", SMALL, trace("warehouse-wrong")];

const report = words => JSON.parse(amphibox(...words, "--format", "json"));
const pictures = (input, part, moves) => frames(input, part, moves).map(frame => frame.picture);
const diagrams = name => readFileSync(trace(name), "utf8").trimEnd().split("\n\n");
const traceOf = boards => saved(boards.join("\n\n"));
const tabs = page => page.$$eval("#tabs button", buttons => buttons.map(button => button.textContent));
const remark = page => text(page, "#remark");

/** A board with its first floor cell turned into a box. */
const withExtraBox = picture => picture.replace(".", "O");

test("the verdict stands at every move, in the report's words", async t => {
  const right = pictures(SMALL, 1, "1-");
  for (const [words, overall, verdict] of [
    [["verify", SMALL, traceOf(right)], "Right", "part 1: right"],
    [["verify", SMALL, traceOf(right.slice(0, 3))], "Unfinished", "part 1: unfinished"],
    [WRONG, "Not right", "part 1: differs"],
  ]) {
    const page = await open(t, words), headline = amphibox(...words).split("\n")[0];
    for (const key of ["Home", "ArrowRight", "End"]) {
      await page.keyboard.press(key);
      assert.deepEqual([await text(page, "#overall"), await tabs(page), await text(page, "#headline")], [overall, [verdict], headline]);
    }
  }
  const explained = await open(t, ["explain", SMALL]);
  assert.equal(await text(explained, "#overall") + await text(explained, "#verdict"), "");
});

test("an unfinished trace says where it stops", async t => {
  const page = await open(t, ["verify", SMALL, traceOf(pictures(SMALL, 1, "1-3"))]);
  assert.deepEqual([await moveOf(page), await remark(page)], [3, "Your trace stops here."]);
  await page.keyboard.press("End");
  assert.match(await remark(page), /ends earlier/);
});

test("each unfinished tab opens where its own trace stops, and a button and a key lead back", async t => {
  const parts = await open(t, ["verify", SMALL, traceOf([...pictures(SMALL, 1, "0-2"), ...pictures(SMALL, 2, "0-3")])]);
  const best = diagrams("burrow-best"), attempts = await open(t, ["verify", traceOf([...best.slice(0, 2), ...best.slice(0, 3)])]);
  for (const [page, stops] of [[parts, [2, 3]], [attempts, [1, 2]]]) {
    await page.bringToFront();
    for (const [index, stop] of stops.entries()) {
      await chooseTab(page, index + 1);
      assert.deepEqual([await moveOf(page), await remark(page)], [stop, "Your trace stops here."]);
      for (const back of [() => page.click("#stop"), () => page.keyboard.press("s")]) {
        await page.keyboard.press("Home");
        await back();
        assert.equal(await moveOf(page), stop);
      }
    }
  }
  await chooseTab(attempts, 3);
  assert.equal(await text(attempts, "#stop"), "");
});

test("a right warehouse has the report's hint about the sum", async t => {
  const words = ["verify", SMALL, trace("warehouse-right")], hint = await text(await open(t, words), "#reasons");
  assert.match(hint, /add up the boxes/);
  assert.ok(amphibox(...words).includes(hint));
});

test("each part and each attempt has its verdict", async t => {
  const wide = pictures(SMALL, 2, "1-");
  const parts = await open(t, ["verify", SMALL, traceOf([...pictures(SMALL, 1, "1-"), ...wide.with(2, wide[2].replace("..", "[]"))])]);
  assert.deepEqual([await tabs(parts), await moveOf(parts)], [["part 1: right", "part 2: differs"], 3]);

  const [start] = diagrams("burrow-dearer"), best = pictures(saved(start), 1, "0-");
  const page = await open(t, ["verify", traceOf([...diagrams("burrow-dearer"), ...best])]);
  assert.deepEqual(await tabs(page), ["part 1, attempt 1: dearer", "part 1, attempt 2: right", "part 1: least energy 4600"]);
  await chooseTab(page, 3);
  assert.deepEqual([await text(page, "#overall"), await text(page, "#wrong")], ["Not right", ""]);
  assert.match(await text(page, "#headline"), /not your game/);
});

test("an address from before the file was written again opens the new fault", async t => {
  const right = pictures(SMALL, 1, "1-"), page = await open(t, WRONG);
  await page.keyboard.press("ArrowLeft");
  await page.waitForFunction(() => location.hash.includes("move=2"));
  await page.reload();
  assert.equal(await moveOf(page), 2);
  const mended = amphibox("verify", SMALL, traceOf(right.with(3, withExtraBox(right[3]))), "--html", "-");
  writeFileSync(new URL(page.url()), mended);
  await page.reload();
  assert.deepEqual([await moveOf(page), await text(page, "#overall")], [4, "Not right"]);
});

test("a warehouse opens on its first wrong move, and shows both boards", async t => {
  const page = await open(t, WRONG), [theirs, right] = pictures(SMALL, 1, "2-3");
  const marked = async () => (await texts(page)).filter(({ colour }) => colour === COLOURS.robot).map(({ text }) => text);
  assert.deepEqual([await moveOf(page), await warehouse(page, right), await marked()], [3, right, ["1", "3"]]);
  assert.deepEqual(where(await colours(page, right, [0.5, 0.02]), COLOURS.wrong).filter(at => at[0] === "1"), ["1,2", "1,3", "1,5"]);
  assert.equal(await text(page, "#reasons"), `Line 14: ${report(WRONG).games[0].fault.message}`);
  assert.doesNotMatch(await text(page, "main"), /`/);
  await page.click("#theirs");
  assert.deepEqual([await warehouse(page, theirs), await marked()], [theirs, ["1", "2"]]);
  assert.equal(await detail(page), "Your robot is at row 1, column 2.");
  await page.keyboard.press("End");
  assert.match(await remark(page), /went wrong earlier/);
  await page.click("#wrong");
  assert.deepEqual([await moveOf(page), await warehouse(page, right)], [3, right]);
});

test("a wrong move of a large board opens large enough to read", async t => {
  const boards = pictures(TYPICAL, 2, "0-60");
  const move = boards.findIndex((board, move) => move > 20 && differences(board, boards[move - 1]).length > 2);
  const theirs = boards[move - 1].replace("@", ".").replace(/./gs, (cell, at) => boards[move][at] === "@" ? "@" : cell);
  for (const viewport of [WIDE, PHONE]) {
    const page = await open(t, ["verify", TYPICAL, traceOf([...boards.slice(0, move), theirs])], "", viewport);
    assert.ok(await moveOf(page) === move && (await geometry(page)).cell >= 20);
    assert.ok(await inSight(page, differences(theirs, boards[move])));
  }
});

test("a sparse trace leads to its wrong board, and blames no one move", async t => {
  const boards = [0, 1000, 2000, 3000].flatMap(move => pictures(TYPICAL, 1, move));
  const words = ["verify", TYPICAL, traceOf(boards.with(3, withExtraBox(boards[3])))], { fault } = report(words).games[0];
  const page = await open(t, words, "", PHONE);
  await page.keyboard.press("Home");
  await page.keyboard.press("w");
  assert.deepEqual([await text(page, "#wrong"), await moveOf(page)], ["First wrong board", fault.compared_with]);
  assert.match(await caption(page), new RegExp(`^your board at line ${fault.line},`));
  assert.ok(await inSight(page, differences(fault.found, fault.expected).slice(0, 1)));
  await typeMove(page, 2500);
  assert.equal(await remark(page), `The fault is in moves ${fault.move} to ${fault.last_move}.`);
});

test("notes are shown, and boards that were not read leave the trace undecided", async t => {
  const short = pictures(SMALL, 2, "1-").map(picture => picture.replace(/.$/gm, ""));
  const words = ["verify", SMALL, traceOf([...pictures(SMALL, 1, "1-").map(picture => picture.replace("@", ".")), ...short])];
  const page = await open(t, words), { notes, games } = report(words);
  assert.equal(await text(page, "#overall"), "Undecided");
  assert.ok((await text(page, "#verdict")).includes(notes[0].message));
  assert.ok((await text(page, "#notes")).includes(games[0].notes[0].message));
});

test("a dearer game has its better move drawn, and on a phone its advice is whole", async t => {
  const words = ["verify", trace("burrow-dearer")], { found, expected, message } = report(words).games[0].fault;
  const page = await open(t, words, "", PHONE);
  assert.deepEqual([await moveOf(page), await text(page, "#reasons")], [1, `Line 7: ${message}`]);
  const cutOff = await page.$$eval("#verdict, #verdict *, #status", parts =>
    parts.filter(part => part.scrollHeight > part.clientHeight || part.getBoundingClientRect().bottom > innerHeight).length);
  assert.equal(cutOff, 0);
  const ticks = (await texts(page)).filter(({ text }) => text === "✓").map(({ row, column }) => [row, column]);
  assert.deepEqual(ticks, differences(found, expected).filter(([row, column]) => found.split("\n")[row][column] === "."));
  await page.click("#better");
  assert.match(await caption(page), /^better move 1: /);
  assert.equal(await burrow(page, expected), expected);
});

test("moves that were filled in are marked, and none is drawn as wrong", async t => {
  const all = diagrams("burrow-dearer"), page = await open(t, ["verify", traceOf([all[0], ...all.slice(2)])]);
  const drawnWrong = async () => where(await colours(page, all[0], [0.06, 0.5]), COLOURS.wrong).length > 0;
  assert.deepEqual([await text(page, "#wrong"), await moveOf(page)], ["First wasteful diagram", 2]);
  assert.match(await text(page, "#notes"), /filled in/);
  for (const [move, filled] of [[1, true], [2, true], [3, false]]) {
    await typeMove(page, move);
    assert.deepEqual([(await remark(page)).startsWith("Filled in"), await drawnWrong()], [filled, false]);
  }
});

test("an illegal game opens on that move, and also leads to an earlier one that gave up the best", async t => {
  const [start, wasteful] = diagrams("burrow-dearer");
  const page = await open(t, ["verify", traceOf([start, wasteful, wasteful.replace("..........C", "C..........")])]);
  assert.equal(await caption(page), "move 2 of 2: illegal");
  assert.match(await text(page, "#reasons"), /move 2 is illegal.*gives up the best/s);
  for (const [key, move] of [["e", 1], ["w", 2]]) {
    await page.keyboard.press(key);
    assert.equal(await moveOf(page), move);
    assert.ok(where(await colours(page, start, [0.06, 0.5]), COLOURS.wrong).length > 0);
  }
});

test("an illegal diagram that is several moves on is not called one move", async t => {
  const [start, , third] = diagrams("burrow-dearer");
  const page = await open(t, ["verify", traceOf([start, third.replace("..........C", "....C......")])]);
  assert.deepEqual([await caption(page), await text(page, "#wrong")], ["your diagram at line 7: illegal", "Illegal diagram"]);
});
