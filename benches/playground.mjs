// Times the playground as a user meets it, in the browser that `tests/page/browser.mjs` starts.
// Usage: CHROMIUM=/path/to/chromium node benches/playground.mjs
// @ts-check

import { launch } from "../tests/page/browser.mjs";

const ROUNDS = 11, ADDRESS = new URL("../web/amphibox.html", import.meta.url).href;

/**
 * Runs in the page. It gives the milliseconds from opening to a sample's answers, and those from each
 * move of a random burrow's part 2 to its verdict. The moves are random too.
 */
async function session() {
  const find = (/** @type {string} */ selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));
  /** @type {(test: () => unknown) => Promise<void>} */
  const until = test => new Promise(resolve => {
    const observer = new MutationObserver(() => test() && (observer.disconnect(), resolve()));
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  /** @type {(selector: string, test: () => unknown) => Promise<number>} */
  const press = async (selector, test) => {
    const start = performance.now(), done = until(test);
    find(selector)?.click();
    await done;
    await new Promise(requestAnimationFrame);
    return performance.now() - start;
  };
  /** @param {string} selector */
  const verdictAfter = selector => {
    const before = find("#prospect .verdict");
    return press(selector, () => ![null, before].includes(find("#prospect .verdict")));
  };
  const any = (/** @type {string} */ selector) => {
    const cells = [...document.querySelectorAll("#burrow button")], all = [...document.querySelectorAll(`#burrow button:has(${selector})`)];
    return all.length ? `#burrow button:nth-child(${cells.indexOf(all[Math.floor(Math.random() * all.length)]) + 1})` : null;
  };

  await press("#sample-warehouse", () => find("#reveal")?.checkVisibility());
  await press("#reveal", () => find("#answers strong"));
  const opening = performance.now(), moves = [];
  for (const selector of ["#to-play", "#another", "#part-2"]) await verdictAfter(selector);
  for (let tries = 0; tries < 40; tries++) {
    await press(any(".amphipod") ?? "", () => true);
    const target = any(".target");
    if (target) moves.push(await verdictAfter(target));
  }
  return { opening, moves };
}

const browser = await launch(), openings = [], moves = [];
for (let round = 0; round < ROUNDS; round++) {
  const context = await browser.createBrowserContext(), page = await context.newPage();
  await page.goto(ADDRESS);
  const times = await page.evaluate(session);
  openings.push(times.opening);
  moves.push(...times.moves);
  await context.close();
}
await browser.close();
for (const [name, times] of Object.entries({ "opening to a sample's answers": openings, "a move to its verdict": moves })) {
  times.sort((one, other) => one - other);
  const [median, most] = [times.length >> 1, times.length - 1].map(index => times[index].toFixed(1));
  console.log(`${name}: median ${median} ms, at most ${most} ms, in ${times.length} tries`);
}
