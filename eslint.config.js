import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target", "gen", "ui/dist"]),
  js.configs.recommended,
  {
    files: ["ui/src/**/*.{ts,tsx}", "tests/{mcp,window}/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ["ui/*.ts"], extends: [typescript.configs.recommended] },
  { files: ["ui/src/**/*.{ts,tsx}"], extends: [reactHooks.configs.flat.recommended] },
);
