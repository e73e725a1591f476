import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inject } from "vitest";
import { CORE_FIXTURES } from "./core-fixtures.js";

export const parseLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
export const toLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export const readLines = (path) => parseLines(readFileSync(path, "utf8"));
export const fixtures = CORE_FIXTURES.flatMap(readLines);

export const fixture = (id) => fixtures.find((row) => row.id === id);
export const modelPath = inject("modelPath");
export const modelJson = (path = modelPath) => JSON.parse(readFileSync(path, "utf8"));

/** A new folder holding `files`, given as {relative path: contents}. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(inject("scratch"), "case-"));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

export const fileWith = (name, contents) => join(folderWith({ [name]: contents }), name);
