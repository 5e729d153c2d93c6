// Run from the top of the project, as `.ci/page` does.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "**/node_modules/", "**/.venv/", "**/venv/", "web/pkg/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/**", "web/page/**", "tests/page/**", "benches/**"], languageOptions: { globals: globals.browser } },
  { files: ["web/worker/**"], languageOptions: { globals: globals.worker } },
  { ignores: ["src/**", "web/page/**", "web/worker/**"], languageOptions: { globals: globals.node } },
];
