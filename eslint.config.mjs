import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "build/", "site/", "my-lessons/"] },
  js.configs.recommended,
  { files: ["polytutor/**/*.js", "tools/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tools/**/*.mjs"], languageOptions: { globals: globals.node } },
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
];
