// Opens the playground that `web/build` has made, and acts on it as a user does.

import { readFileSync } from "node:fs";
import { openHtml, project } from "../harness.mjs";

const html = readFileSync(project("web/amphibox.html"), "utf8");

export const playground = (test, hash, viewport) => openHtml(test, html, hash, viewport);

/** Waits until an element shows some words, and gives all that it shows. */
export async function shows(page, selector, pattern) {
  const { source, flags } = typeof pattern === "string" ? { source: pattern.replace(/\W/g, "\\$&") } : pattern;
  const test = (selector, source, flags) => {
    const found = document.querySelector(selector), text = found?.value || found?.innerText;
    return found?.checkVisibility() && new RegExp(source, flags).test(text) && [text];
  };
  try {
    return (await (await page.waitForFunction(test, { timeout: 120_000, polling: 20 }, selector, source, flags)).jsonValue())[0];
  } catch (cause) {
    const shown = await page.$eval(selector, found => found.value || found.innerText);
    throw new Error(`${selector} shows ${JSON.stringify(shown)}, and not ${pattern}`, { cause });
  }
}

/** Puts a text in a field, as a paste does. */
export const paste = (page, selector, text) => page.$eval(selector, (field, text) => {
  field.value = text;
  field.dispatchEvent(new Event("input"));
}, text);

export const pickFile = async (page, id, path) => (await page.$(`#${id}-file`)).uploadFile(path);

/** The replay in an element, once it has drawn a board. */
export async function replayIn(page, selector) {
  const frame = await (await page.waitForSelector(`${selector} iframe`, { timeout: 120_000 })).contentFrame();
  await frame.waitForSelector("#board[data-cell]");
  return frame;
}

export const hallway = cell => `#burrow button:nth-child(${cell + 1})`;
export const room = (letter, level = 1) => `#burrow [aria-label*="room ${letter}, cell ${level} "]`;

/** Moves an amphipod, and waits for the verdict on that move. */
export async function move(page, from, to, number) {
  await page.click(from);
  await page.click(to);
  await shows(page, "#said", new RegExp(`^Move ${number}:|^Everyone is home`));
}

/** The address of a game. */
export const linkTo = (diagram, rest = "") =>
  `#${new URLSearchParams({ job: "play", v: 1, burrow: diagram.replaceAll("#", "-").replaceAll("\n", "_") })}${rest}`;
