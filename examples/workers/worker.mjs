// Serves JavaScript functions to `amphibox compare --worker`, with no start-up in their time.
//
//     amphibox compare --worker 'node worker.mjs day15.js solve'
//     amphibox compare --worker 'node worker.mjs day15.js part1 part2'
//
// The source is an ES or CommonJS module that exports the functions. Each takes the input's text.
// One function returns both answers in an array, or the one that `--part` asks for; two return one
// each. `null` stands for "no solution". docs/compare.md has the protocol.

import { Buffer } from "node:buffer";
import process from "node:process";
import { pathToFileURL } from "node:url";

/** @typedef {number | bigint | string | null} Answer */
/** @typedef {(text: string) => Answer | Answer[] | Promise<Answer | Answer[]>} Solver */

/**
 * Writes a line of the protocol, on a line of its own whatever the solver has printed.
 * @param {string} line
 */
function say(line) {
  process.stdout.write(`\namphibox ${line.replace(/\s+/g, " ")}\n`);
}

/**
 * The reply to one request. The clock is read around the solver alone.
 * @param {Solver[]} solvers
 * @param {number[]} parts
 * @param {string} text
 * @returns {Promise<string>}
 */
async function solve(solvers, parts, text) {
  const called = solvers.length === 1 ? solvers : parts.map((part) => solvers[part - 1]);
  const results = [];
  const start = process.hrtime.bigint();
  for (const solver of called) {
    const result = solver(text);
    results.push(result instanceof Promise ? await result : result);
  }
  const nanoseconds = process.hrtime.bigint() - start;
  const [first] = results;
  const answers = Array.isArray(first) ? parts.map((part) => first[part - 1]) : results;
  const words = answers.map((answer) => (answer === null || answer === Infinity ? "none" : answer));
  return `ok ${nanoseconds} ${words.map(String).join(" ")}`;
}

/**
 * The requests on standard input, each as its parts and its text.
 * @returns {AsyncGenerator<[number[], string]>}
 */
async function* requests() {
  let held = Buffer.alloc(0);
  for await (const chunk of process.stdin) {
    held = Buffer.concat([held, chunk]);
    // The next request is sent only after the reply to this one.
    const start = held.indexOf("\n") + 1;
    const [, parts, length] = held.toString("utf8", 0, start).split(" ");
    if (start > 0 && held.length >= start + Number(length)) {
      yield [[...parts].map(Number), held.toString("utf8", start)];
      held = Buffer.alloc(0);
    }
  }
}

const [source, ...names] = process.argv.splice(2);
if (names.length < 1 || names.length > 2) {
  throw new Error("usage: worker.mjs SOURCE FUNCTION [FUNCTION_FOR_PART_2]");
}
const exported = await import(pathToFileURL(source).href);
/** @type {Solver[]} */
const solvers = names.map((name) => {
  const solver = exported[name] ?? exported.default?.[name];
  if (typeof solver !== "function") {
    throw new Error(`${source} exports no function ${name}`);
  }
  return solver;
});

say("ready 1");
for await (const [parts, text] of requests()) {
  try {
    say(await solve(solvers, parts, text));
  } catch (error) {
    say(`error ${error}`);
  }
}
