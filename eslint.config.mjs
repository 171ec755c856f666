import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["**/target/", ".venv/"] },
  js.configs.recommended,
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["viewer/page/*.js", "tests/browser/*.mjs"], languageOptions: { globals: globals.browser } },
  {
    files: ["viewer/page/*.js"],
    rules: {
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Build nodes with dom.js." })),
      ],
    },
  },
];
