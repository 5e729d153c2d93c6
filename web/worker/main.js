// The worker: it unpacks the library, and answers the page's requests in order.

import * as library from "../pkg/amphibox_web.js";
import packed from "../pkg/amphibox_web_bg.wasm.gz";

/** @import { Requests } from "../page/types.js" */

const unpacked = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
const ready = unpacked.arrayBuffer().then(module => library.initSync({ module }));

/** @param {Blob} file */
function bytes(file) {
  library.check_size(file.size);
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
}

/** @param {Blob} file */
function pieces(file) {
  let read = 0;
  return {
    /** @param {Uint8Array} buffer */
    fill(buffer) {
      const piece = bytes(file.slice(read, read + buffer.length));
      buffer.set(piece);
      read += piece.length;
      return piece.length;
    },
  };
}

/** @type {Requests} */
const REQUESTS = {
  recognise: file => JSON.parse(library.recognise(bytes(file))),
  excerpt: (file, line, column) => JSON.parse(library.excerpt(bytes(file), line, column)),
  generate: (puzzle, seed) => JSON.parse(library.generate(puzzle, seed)),
  solve: file => JSON.parse(library.solve(bytes(file))),
  replay: (file, part, moves) => library.replay(bytes(file), part, moves),
  position: (diagram, part, moves) => JSON.parse(library.position(diagram, part, Uint32Array.from(moves.flat()))),
  hint: (diagram, part, moves) => JSON.parse(library.hint(diagram, part, Uint32Array.from(moves.flat()))),
  drive: text => JSON.parse(library.drive(text)),
  checkAnswer: (file, answer, part) => JSON.parse(library.check_answer(bytes(file), answer, part)),
  verify: (input, trace) => JSON.parse(library.verify(bytes(input), pieces(trace))),
  rungs: puzzle => JSON.parse(library.rungs(puzzle)),
  timeRung: (puzzle, engine, seed) => JSON.parse(library.time_rung(puzzle, engine, seed)),
};

onmessage = async (/** @type {MessageEvent<{ name: keyof Requests, values: unknown[] }>} */ { data }) => {
  try {
    await ready;
    postMessage({ value: Reflect.apply(REQUESTS[data.name], null, data.values) });
  } catch (error) {
    // The library throws strings. Anything else may have left its memory in any state.
    postMessage(typeof error === "string" ? { refusal: JSON.parse(error) } : { failure: String(error) });
  }
};
