import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["bindings/js/dist"] },
  js.configs.recommended,
  { files: ["assets/web/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/web/*.js", "bindings/js/**/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
