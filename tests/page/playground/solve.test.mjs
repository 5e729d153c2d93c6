// The playground's jobs on an input: solving it, judging a number, and checking a trace.

import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { test } from "node:test";
import { PHONE, TYPICAL, amphibox, openHtml, project, saved, text, trace } from "../harness.mjs";
import { paste, pickFile, playground, replayIn, shows } from "./harness.mjs";

const answers = page => page.$$eval("#answers strong", found => found.map(each => each.innerText));
const plain = words => words.replaceAll("`", "").toLowerCase();

async function reveal(page) {
  await shows(page, "#reveal", "Show");
  await page.click("#reveal");
  await shows(page, "#answers", "Part 2");
  return answers(page);
}

test("a sample's answers stay hidden until they are asked for, and then it can be replayed", async t => {
  const page = await playground(t);
  await page.click("#sample-warehouse");
  await shows(page, "#recognised", "A warehouse of 50 × 50, with 20,000 moves.");
  assert.equal(await page.$eval("#input", field => field.value), readFileSync(TYPICAL, "utf8"));
  assert.doesNotMatch(await text(page, "main"), /1397722|1420863/);
  assert.deepEqual(await reveal(page), ["1397722", "1420863"]);
  await page.click("#answers .answer:nth-child(2) button");
  const replay = await replayIn(page, "#replay");
  assert.equal(await text(replay, "#tabs"), "part 2: score 1420863");

  await page.click("#input-clear");
  await page.click("#random-burrow");
  await shows(page, "#recognised", "A burrow of 4 rooms, 2 deep.");
  assert.deepEqual([await answers(page), await page.$("iframe")], [[], null]);
  const input = saved(await page.$eval("#input", field => field.value));
  const { part1, part2 } = JSON.parse(amphibox("solve", input, "--format", "jsonl"));
  assert.deepEqual(await reveal(page), [String(part1), String(part2)]);
});

test("the recorded cases give the same answers and refusals as in the program", async t => {
  const page = await playground(t);
  const cases = readFileSync(project("tests/cases/answers.jsonl"), "utf8").trim().split("\n").map(line => JSON.parse(line));
  const paths = cases.map(({ input }) => project(`tests/cases/${input}`));
  const results = amphibox("solve", ...paths, "--format", "jsonl").trim().split("\n").map(line => JSON.parse(line));
  assert.ok(results.length === cases.length && cases.length > 60);
  for (const [index, { part1, part2, error }] of results.entries()) {
    await paste(page, "#input", "");
    await pickFile(page, "input", paths[index]);
    const recognised = await shows(page, "#recognised", /\w/);
    if (error) {
      assert.ok(plain(recognised).includes(plain(error.message)), `${paths[index]}: ${recognised}`);
      continue;
    }
    const numbers = (await reveal(page)).map(answer => /^\d+$/.test(answer) ? Number(answer) : null);
    assert.deepEqual(numbers, [part1, part2], paths[index]);
  }
});

test("a refusal marks its line and column, and what was pasted or dropped stays text", async t => {
  const page = await playground(t);
  await paste(page, "#input", "#####\n #@<img src=x onerror=alert(1)>\n#####\n\n>>");
  await shows(page, "#recognised", "Line 2, column 4: unknown character <");
  assert.equal(await text(page, "#recognised mark"), "<");
  assert.match(await text(page, "#recognised pre"), /^2 │ {2}#@<img src=x/);
  assert.equal(await page.$("img"), null);

  await page.click("#to-ladder");
  await page.evaluate(() => {
    const drop = Object.assign(new Event("drop"), { dataTransfer: { files: [new File(["#@O.#\r\n\r\n>"], "<b>.txt")] } });
    document.dispatchEvent(drop);
  });
  assert.deepEqual(await reveal(page), ["3", "4"]);
});

test("input past the limit is refused, and a long paste is held out of sight", async t => {
  const page = await playground(t), huge = saved("");
  truncateSync(huge, 2 ** 30);
  await pickFile(page, "input", huge);
  await shows(page, "#recognised", "larger than the limit of 64 MiB");
  await page.$eval("#input", field => {
    const clipboardData = { getData: () => `#@O.#\n\n${"<>".repeat(2e6)}>` };
    field.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
  });
  await shows(page, "#recognised", "4,000,001 moves");
  assert.equal(await page.$eval("#input", field => field.value), "");
  await reveal(page);
  await page.click("#answers button");
  await shows(page, "#replay", "replays up to 1,000,000");
});

test("a long search says that it is working, and can be cancelled", async t => {
  const page = await playground(t);
  const large = JSON.parse(amphibox("generate", "burrow", "--rooms", 6, "--depth", 4, "--hallway", 15, "--seed", 2));
  await paste(page, "#input", large.text);
  await shows(page, "#reveal", "Show");
  await page.click("#reveal");
  await shows(page, "#working", "Solving");
  await page.click("#cancel");
  await page.waitForSelector("#working[hidden]");
  assert.deepEqual(await answers(page), []);
  await paste(page, "#input", "#@O.#\n\n>");
  assert.deepEqual(await reveal(page), ["3", "4"]);
});

test("a wrong number gets the words of check --answer, and the move where the mistake matters", async t => {
  const page = await playground(t, "#job=why"), input = project("inputs/warehouse/warehouse-0003.txt");
  await page.type("#number", "1,417,006");
  await page.click("#check-number");
  await shows(page, "#why-verdict", "First give the input");
  await pickFile(page, "input", input);
  await shows(page, "#recognised", "A warehouse");
  await page.select("#which", "2");
  await page.click("#check-number");
  const shown = await shows(page, "#why-verdict", "reversed-search-order");
  for (const line of amphibox("check", "--answer", 1417006, "--part", 2, input).split("\n")) {
    assert.ok(plain(shown).includes(plain(line)), line);
  }
  assert.ok(!shown.includes(JSON.parse(amphibox("solve", input, "--format", "jsonl")).part2));
  await page.click("#why-verdict button");
  assert.match(await text(await replayIn(page, "#why-replay"), "#caption"), /^move 2232 of 20000/);

  await page.click("#input-clear");
  await page.click("#sample-burrow");
  await shows(page, "#recognised", "A burrow");
  for (const [number, verdict] of [["30218", /^Right/], ["30220", /^Wrong: 30220 is too high/], ["lots", /whole number/]]) {
    await paste(page, "#number", number);
    await page.click("#check-number");
    await shows(page, "#why-verdict", verdict);
  }
});

test("a trace gets the verdict of verify on the replay", async t => {
  const page = await playground(t, "#job=moves");
  await paste(page, "#trace", "#@O.#\n");
  await page.click("#check-moves");
  await shows(page, "#moves-verdict", "need its input too");
  await pickFile(page, "input", trace("warehouse"));
  await shows(page, "#recognised", "A warehouse");
  await pickFile(page, "trace", trace("warehouse-wrong"));
  await shows(page, "#trace", /#\n[^]*#\n[^]*#\n/);
  await page.click("#check-moves");
  const replay = await replayIn(page, "#moves-verdict"), report = amphibox("verify", trace("warehouse"), trace("warehouse-wrong"));
  assert.equal(await text(replay, "#overall"), "Not right");
  assert.ok(report.includes(await text(replay, "#headline")));
});

test("a game that is pasted as an input leads to its verdict", async t => {
  const page = await playground(t);
  await paste(page, "#input", readFileSync(trace("burrow-illegal"), "utf8"));
  await shows(page, "#check-game", "This is a game");
  await page.click("#check-game");
  assert.match(await text(await replayIn(page, "#moves-verdict"), "#reasons"), /walks through C/);
});

test("every job fits a phone, and every control has a name", async t => {
  const page = await playground(t, "", { ...PHONE, width: 320 });
  await page.click("#sample-warehouse");
  await reveal(page);
  for (const job of ["solve", "play", "push", "why", "moves", "ladder"]) {
    await page.click(`#to-${job}`);
    if (job === "play" || job === "push") await page.waitForSelector(`#${job} .board button`);
    const faults = await page.evaluate(() => [...document.querySelectorAll("button, input, select, textarea")]
      .filter(control => control.checkVisibility())
      .filter(control => control.getBoundingClientRect().right > 320 || !(control.ariaLabel || control.labels.length || control.innerText))
      .map(control => control.outerHTML));
    assert.deepEqual(faults, [], job);
  }
});

const skip = process.env.PAGE_BROWSER === "firefox" && "Firefox reports the broken policy as an error of the page";

test("a host that bars workers gets a message, and not silence", { skip }, async t => {
  const html = readFileSync(project("web/amphibox.html"), "utf8").replace("worker-src blob:", "worker-src 'none'");
  const page = await openHtml(t, html);
  await page.click("#sample-burrow");
  await shows(page, "#recognised", "cannot start here");
  await page.click("#to-play");
  await shows(page, "#said", "cannot start here");
});
