// What the jobs show: verdicts, reports, refusals and replays. A user's text only ever becomes text nodes.

import { element, make } from "../../src/explain/page/dom.js";
import { Cancelled, Refusal, search } from "./engine.js";

/** @import { Grade } from "../../src/explain/page/types.js" */
/** @import { Refused } from "./types.js" */

/** @param {string} words */
export const sentence = words => words[0].toUpperCase() + words.slice(1) + (words.endsWith(".") ? "" : ".");

/** @param {string} words What the library puts between backticks is set as code. */
function paragraph(words) {
  const made = make("p", "");
  made.append(...words.split(/`(.[^`]*)`/).map((piece, index) => index % 2 ? make("code", piece) : piece));
  return made;
}

/**
 * @param {Grade} grade
 * @param {string} words
 */
export function verdict(grade, words) {
  const made = Object.assign(paragraph(words), { className: "verdict" });
  made.dataset.grade = grade;
  return made;
}

/** @param {Refused} refused */
export function refusal({ message, line, column }) {
  return verdict("wrong", sentence(line ? `line ${line}, column ${column}: ${message}` : message));
}

/**
 * @param {string} words
 * @param {() => unknown} onclick
 */
export const button = (words, onclick) => Object.assign(make("button", words), { onclick, type: "button" });

/** @param {HTMLElement[]} parts */
export function row(...parts) {
  const made = Object.assign(make("div", ""), { className: "row" });
  made.append(...parts);
  return made;
}

/**
 * A report of the program. Its sentences wrap, and its drawings keep their columns.
 * @param {string} text
 */
export function report(text) {
  /** @type {HTMLElement[]} */
  const parts = [];
  for (const line of text.split("\n").filter(Boolean)) {
    const isSentence = /[a-z]/.test(line) && !/ {2}/.test(line.trim()), last = parts.at(-1);
    if (isSentence) parts.push(paragraph(line));
    else if (last instanceof HTMLPreElement) last.append(`\n${line}`);
    else parts.push(Object.assign(make("pre", line), { tabIndex: 0 }));
  }
  return parts;
}

/**
 * Fills an element with what some work makes, or with why it was refused.
 * @param {string} id
 * @param {() => Promise<HTMLElement[]>} work
 * @param {(refused: Refused) => Promise<HTMLElement[]>} [explain]
 */
export async function fill(id, work, explain = async refused => [refusal(refused)]) {
  element(id).replaceChildren();
  try {
    element(id).replaceChildren(...await work());
  } catch (error) {
    if (error instanceof Refusal) element(id).replaceChildren(...await explain(error.details));
    else if (!(error instanceof Cancelled)) throw error;
  }
}

/**
 * The library's own replay page, in a frame that can reach nothing outside it.
 * @param {string} page
 */
export function viewer(page) {
  const frame = Object.assign(document.createElement("iframe"), { title: "The replay", srcdoc: page });
  frame.sandbox.add("allow-scripts");
  frame.onload = () => frame.scrollIntoView({ block: "nearest" });
  return frame;
}

/**
 * @param {string} id The element to fill.
 * @param {Blob} input
 * @param {number} part
 * @param {number} moves
 */
export function replay(id, input, part, moves) {
  return fill(id, async () => [viewer(await search("Making the replay…", engine => engine.ask("replay", input, part, moves)))]);
}

/**
 * Makes a button copy a field's text. Where a page may not, the text is left selected.
 * @param {string} id
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export function copies(id, field) {
  const pressed = element(id), label = pressed.textContent;
  pressed.onclick = async () => {
    field.select();
    const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    element("announcer").textContent = pressed.textContent = copied ? "Copied" : "Selected: now copy it";
    setTimeout(() => pressed.textContent = label, 2000);
  };
}

/**
 * A function that runs each action that it is given once those before have ended.
 * @param {string} id The element that tells of a refusal.
 */
export function queue(id) {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (/** @type {() => unknown} */ action) => last = last.then(action).catch(error => {
    if (error instanceof Refusal) element(id).textContent = sentence(error.message);
    else reportError(error);
  });
}
