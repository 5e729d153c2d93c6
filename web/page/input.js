// The user's input, which several jobs share.

import { element, make } from "../../src/explain/page/dom.js";
import { Refusal, cancel, quick, randomSeed } from "./engine.js";
import { Field } from "./field.js";
import { fill } from "./output.js";

/** @import { Puzzle, Recognised, Refused } from "./types.js" */

/** The seed of the project's own samples. */
export const SAMPLE_SEED = 1;

export const input = {
  field: new Field("input", recognise),
  /** @type {Recognised | null} */
  recognised: null,
  /** @type {Refused | null} */
  refused: null,
  /** Settles once the present text is recognised or refused. */
  ready: Promise.resolve(),
  /** @type {(() => void)[]} Each is called when the text changes, and again when it has been read. */
  listeners: [],
};

function recognise() {
  const { content } = input.field;
  /**
   * @param {Recognised | null} recognised
   * @param {Refused | null} refused
   * @param {HTMLElement[]} shown
   */
  const settle = (recognised, refused, shown) => {
    if (content !== input.field.content) return;
    Object.assign(input, { recognised, refused });
    input.field.area.ariaInvalid = String(Boolean(refused));
    element("recognised").replaceChildren(...shown);
    element("samples").hidden = Boolean(recognised);
    for (const listener of input.listeners) listener();
  };
  cancel();
  settle(null, null, []);
  if (!content) return;
  input.ready = quick.ask("recognise", content).then(
    recognised => settle(recognised, null, [make("p", recognised.words)]),
    async error => {
      if (!(error instanceof Refusal)) throw error;
      settle(null, error.details, await input.field.mark(error.details));
    },
  );
}

for (const puzzle of /** @type {Puzzle[]} */ (["burrow", "warehouse"])) {
  for (const [kind, seed] of Object.entries({ sample: SAMPLE_SEED, random: null })) {
    element(`${kind}-${puzzle}`).onclick = async () => {
      await fill("recognised", async () => {
        input.field.setText(await quick.ask("generate", puzzle, seed ?? randomSeed()));
        return [];
      });
      await input.ready;
      // The button is now hidden, so the focus moves on to the job's next step.
      /** @type {HTMLElement | null} */ (document.querySelector("section:not([hidden]) .next"))?.focus();
    };
  }
}
