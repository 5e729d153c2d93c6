// The library, in two workers. One answers what takes no time. The other searches, and can be stopped.

import { element } from "../../src/explain/page/dom.js";

/** @import { Refused, Requests } from "./types.js" */

/** Work that ends sooner than this shows no sign of itself, which would only flicker. */
const QUIET_MS = 200;

const BARRED = { message: "the engine cannot start here; save this page, and open it from your disk" };

const script = URL.createObjectURL(new Blob([element("worker").textContent ?? ""], { type: "text/javascript" }));

export class Refusal extends Error {
  /** @param {Refused} details */
  constructor(details) {
    super(details.message);
    this.details = details;
  }
}

export class Cancelled extends Error {}

class Engine {
  constructor() {
    /** @type {PromiseWithResolvers<unknown>[]} */
    this.waiting = [];
    /** Whether the worker could not start, as under a host's strict policy. */
    this.isBarred = false;
    this.worker = this.start();
  }

  start() {
    const worker = new Worker(script);
    worker.onmessage = ({ data }) => {
      if (data.failure) this.restart(new Refusal({ message: `the engine stopped: ${data.failure}` }));
      else if (data.refusal) this.waiting.shift()?.reject(new Refusal(data.refusal));
      else this.waiting.shift()?.resolve(data.value);
    };
    worker.onerror = () => {
      this.isBarred = true;
      this.restart(new Refusal(BARRED));
    };
    return worker;
  }

  /** @param {Error} reason What each open request ends with. */
  restart(reason) {
    if (this.waiting.length === 0) return;
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = this.start();
    for (const request of this.waiting.splice(0)) request.reject(reason);
  }

  /**
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Parameters<Requests[Name]>} values
   */
  ask(name, ...values) {
    if (this.isBarred) return Promise.reject(new Refusal(BARRED));
    /** @type {PromiseWithResolvers<unknown>} */
    const request = Promise.withResolvers();
    this.waiting.push(request);
    this.worker.postMessage({ name, values });
    return /** @type {Promise<ReturnType<Requests[Name]>>} */ (request.promise);
  }
}

export const quick = new Engine();
const searcher = new Engine();

/** @type {object | null} Stands for the search under way. */
let current = null;

export function cancel() {
  searcher.restart(new Cancelled());
}

/**
 * Does some long work, in place of any that is under way.
 * @template T
 * @param {string} words What the user is told meanwhile.
 * @param {(engine: Engine) => Promise<T>} work It must wait for nothing but the engine.
 */
export async function search(words, work) {
  cancel();
  const own = current = {};
  const timer = setTimeout(() => showWorking(words), QUIET_MS);
  try {
    return await work(searcher);
  } finally {
    clearTimeout(timer);
    if (current === own) showWorking("");
  }
}

/** @param {string} words */
function showWorking(words) {
  element("working").hidden = !words;
  element("working-words").textContent = words;
  if (words) element("announcer").textContent = words;
}

element("cancel").onclick = () => {
  cancel();
  element("announcer").textContent = "Cancelled.";
};

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
