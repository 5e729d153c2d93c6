// Joins the page, its worker and the compiled library in `pkg/` into one file.
// `build` calls this from the top of the project.

import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MOST_BYTES = 2_000_000;

writeFileSync("web/pkg/amphibox_web_bg.wasm.gz", gzipSync(readFileSync("web/pkg/amphibox_web_bg.wasm"), { level: 9 }));

/** @param {string} entry */
function bundle(entry) {
  return buildSync({ entryPoints: [entry], bundle: true, write: false, format: "iife", loader: { ".gz": "binary" } }).outputFiles[0].text;
}

/** @type {Record<string, string>} */
const parts = { style: bundle("web/page/page.css"), worker: bundle("web/worker/main.js"), script: bundle("web/page/main.js") };
const page = readFileSync("web/page/page.html", "utf8").replace(/\{(style|worker|script)\}/g, (_, name) => parts[name]);
const bytes = Buffer.byteLength(page);
if (bytes > MOST_BYTES) throw new Error(`the page has ${bytes} bytes, past its limit of ${MOST_BYTES}`);
writeFileSync("web/amphibox.html", page);
console.log(`wrote web/amphibox.html, ${bytes.toLocaleString("en")} bytes`);
