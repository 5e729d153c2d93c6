// What the page draws is what `explain` and `verify` print.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  COLOURS, amphibox, caption, colours, detail, frames, geometry, moveOf, open, openHtml, project, saved, texts,
  typeMove, where,
} from "./harness.mjs";

const trace = name => project(`tests/cases/traces/${name}.txt`);

/** Large enough for cells of 14 px, at which the robot has no ring over its neighbours. */
const LARGE = { viewport: { width: 1600, height: 1000 } };

/** The warehouse on the canvas, as text. The point that is read lies clear of arrows and crosses. */
async function warehouse(page, like) {
  const symbols = { [COLOURS.floor]: ".", [COLOURS.wall]: "#", [COLOURS.robot]: "@" };
  for (const box of [COLOURS.box, COLOURS.pushed, COLOURS.stuck]) symbols[box] = "O";
  const rows = (await colours(page, like, [0.5, 0.15])).map(row => row.map(colour => symbols[colour] ?? "?").join(""));
  const text = `${rows.join("\n")}\n`;
  return like.includes("[") ? text.replaceAll("OO", "[]") : text;
}

function seeded(seed, below) {
  return Array.from({ length: 8 }, () => (seed = seed * 48271 % 2147483647) % below).sort((a, b) => a - b);
}

for (const part of [1, 2]) {
  test(`part ${part} of a typical warehouse equals explain, forwards and backwards`, async t => {
    const input = project("inputs/warehouse/warehouse-0000.txt");
    const page = await open(t, ["explain", input], `#part=${part}`, LARGE);
    const moves = [0, ...seeded(part, 20000), 20000];
    for (const move of [...moves, ...moves.toReversed()]) {
      const [frame] = frames(input, part, move);
      await typeMove(page, move);
      assert.equal(await caption(page), frame.caption);
      assert.equal(await warehouse(page, frame.picture), frame.picture);
    }
  });
}

test("every move of crowded and open maps equals explain, key by key", async t => {
  const crowded = amphibox("generate", "warehouse", "--seed", 5, "--size", 9, "--boxes", 0.4, "--moves", 60);
  for (const input of [saved(crowded), project("inputs/edge/diamond.txt"), project("inputs/edge/open-edges.txt")]) {
    const page = await open(t, ["explain", input], "#part=2"), all = frames(input, 2, "0-");
    for (const [key, order] of [["ArrowRight", all], ["ArrowLeft", all.toReversed()]]) {
      for (const frame of order) {
        assert.deepEqual([await caption(page), await warehouse(page, frame.picture)], [frame.caption, frame.picture]);
        await page.keyboard.press(key);
      }
    }
  }
});

test("a push shows its boxes, and a blocked one what stopped it", async t => {
  const map = "##########\n##......##\n##.#....##\n##[][]..##\n##.[].[]##\n##.@....##\n##########\n";
  const page = await open(t, ["explain", saved(`${map}\n^<^>`)], "#part=2&move=1");
  assert.deepEqual(where(await colours(page, map, [0.5, 0.5]), COLOURS.stop), ["2,3"]);
  assert.deepEqual(where(await colours(page, map, [0.5, 0.5]), COLOURS.stuck), ["3,2", "3,3", "3,4", "3,5", "4,3", "4,4"]);
  assert.match(await detail(page), /wall at row 2, column 3 stops the 3 boxes/);
  await typeMove(page, 4);
  assert.match(await caption(page), /> push of 1,/);
  assert.deepEqual(where(await colours(page, map, [0.5, 0.5]), COLOURS.pushed), ["4,4", "4,5"]);

  const numbers = await texts(page);
  assert.deepEqual(numbers.filter(({ column }) => column < 0).map(({ text, row }) => Number(text) - row), Array(7).fill(0));
  assert.deepEqual(numbers.filter(({ row }) => row < 0).map(({ text, column }) => Number(text) - column), Array(10).fill(0));
});

test("a large map opens on the robot, follows it, and zooms", async t => {
  const input = saved(amphibox("generate", "warehouse", "--seed", 1, "--size", "300x120", "--moves", 20000));
  const page = await open(t, ["explain", input], "#part=2");
  const robotInSight = async () => {
    const [row, column] = (await detail(page)).match(/\d+/g).map(Number), { x, y, cell, width, height } = await geometry(page);
    return [[x + column * cell, width], [y + row * cell, height]].every(([at, size]) => at > 0 && at < size);
  };
  for (const move of seeded(3, 20000)) {
    await typeMove(page, move);
    assert.ok(await robotInSight() && (await geometry(page)).cell >= 12);
  }
  await page.keyboard.press("+");
  assert.equal((await geometry(page)).cell, 24);

  for (const start of [1300, 1300]) {
    await page.mouse.move(start, 400);
    await page.mouse.down();
    await page.mouse.move(100, 400);
    await page.mouse.up();
  }
  assert.ok(!await robotInSight() && await page.getAttribute("#follow", "aria-pressed") === "false");
  await page.keyboard.press("f");
  assert.ok(await robotInSight());
  await page.click("#fit");
  assert.ok((await geometry(page)).cell * 600 <= 1400);
});

test("a huge moving pile makes a page in proportion", async t => {
  const rows = Array.from({ length: 200 }, (_, row) => ".".repeat(203 - row) + "[]".repeat(row + 1) + ".".repeat(203 - row));
  const text = [`${".".repeat(204)}@${".".repeat(203)}`, ...rows, ...Array(200).fill(".".repeat(408)), "", "v".repeat(200)].join("\n");
  const input = saved(text), html = amphibox("explain", input, "--html", "-");
  assert.ok(html.length < text.length + 60000);
  const page = await openHtml(t, html);
  for (const move of [200, 199, 17]) {
    await typeMove(page, move);
    assert.equal(await caption(page), frames(input, 2, move)[0].caption);
  }
});

test("a map with no moves says so", async t => {
  assert.match(await detail(await open(t, ["explain", project("inputs/edge/no-moves.txt")])), /no moves/);
});

/** The burrow on the canvas, without the numbers and letters on its walls. */
async function burrow(page, like) {
  const grid = (await colours(page, like, [0.05, 0.05])).map(row => row.map(colour => ({ [COLOURS.wall]: "#", [COLOURS.floor]: "." })[colour] ?? " "));
  for (const { text, row, column } of await texts(page)) if (grid[row][column] === ".") grid[row][column] = text;
  return grid.map(row => `${row.join("").trimEnd()}\n`).join("");
}

test("burrows of several shapes equal explain, forwards and backwards", async t => {
  const others = ["#########\n#.......#\n###B#A###\n  #A#B#\n  #####\n", "###########\n#.........#\n#C##AB#####\n#######\n"];
  for (const input of [project("inputs/burrow/burrow-0000.txt"), ...others.map(text => saved(text))]) {
    const page = await open(t, ["explain", input]), all = frames(input, 1, "0-");
    for (const frame of [...all, ...all.toReversed()]) {
      await typeMove(page, frame.after);
      assert.deepEqual([await caption(page), await burrow(page, frame.picture)], [frame.caption, frame.picture]);
    }
  }
});

test("a burrow names its cells and rooms, and marks the mover and its path", async t => {
  const input = saved("#############\n#.....A.....#\n###.#B#C#D###\n  #########\n");
  const page = await open(t, ["explain", input], "#part=1&move=1"), { picture } = frames(input, 1, 1)[0];
  assert.deepEqual(where(await colours(page, picture, [0.5, 0.5]), COLOURS.bright).filter(at => at[0] === "1"), ["1,3", "1,4", "1,5", "1,6"]);
  assert.deepEqual(where(await colours(page, picture, [0.06, 0.5]), COLOURS.bright).filter(at => at[0] === "2"), ["2,3"]);
  const labels = row => texts(page).then(all => all.filter(text => text.row === row).map(({ text, column }) => `${text}@${column}`));
  assert.deepEqual(await labels(0), Array.from({ length: 11 }, (_, cell) => `${cell}@${cell + 1}`));
  assert.deepEqual(await labels(3), ["A@3", "B@5", "C@7", "D@9"]);
});

test("an unsolvable burrow is drawn", async t => {
  const picture = "#############\n#...D.A.....#\n###.#B#C#.###\n  #########\n";
  const page = await open(t, ["explain", saved(picture)]);
  assert.equal(await burrow(page, picture), picture);
  assert.match(await detail(page), /No sequence/);
});

test("verify opens on a warehouse's first wrong move, and shows both boards", async t => {
  const page = await open(t, ["verify", trace("warehouse"), trace("warehouse-wrong")]);
  const [theirs, right] = frames(trace("warehouse"), 1, "2-3").map(frame => frame.picture);
  assert.deepEqual([await moveOf(page), await warehouse(page, right)], [3, right]);
  assert.deepEqual(where(await colours(page, right, [0.5, 0.02]), COLOURS.wrong).filter(at => at[0] === "1"), ["1,2", "1,3", "1,5"]);
  await page.click("#theirs");
  assert.equal(await warehouse(page, theirs), theirs);
  await page.keyboard.press("Home");
  await page.click("#wrong");
  assert.deepEqual([await moveOf(page), await warehouse(page, right)], [3, right]);
});

test("verify opens on a burrow's illegal or wasteful move", async t => {
  for (const [name, move, words] of [["burrow-illegal", 2, /walks through C/], ["burrow-dearer", 1, /A better move/]]) {
    const page = await open(t, ["verify", trace(name)]);
    assert.equal(await moveOf(page), move);
    assert.match(await detail(page), words);
    await page.keyboard.press("Home");
    await page.keyboard.press("w");
    assert.equal(await moveOf(page), move);
    await page.getByText("least energy 4600").click();
    assert.ok(await page.isHidden("#wrong"));
  }
});
