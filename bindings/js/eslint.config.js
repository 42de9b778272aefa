import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["dist", "generated"] },
  js.configs.recommended,
  { rules: { "no-undef": "off" } }, // left to the type checker, which knows each host's globals
  {
    files: ["src/*.ts", "web/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: true, tsconfigRootDir: import.meta.dirname } },
  },
);
