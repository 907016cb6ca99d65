// A project's pins: one Markdown list in the state, which nothing prunes and a person may edit.
import { dirname } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { redact } from "../secrets/redact.ts";
import { exists, readText, realFolder } from "../system/read-files.ts";
import { homeDir } from "../system/standard-folders.ts";
import { statePath } from "../system/state-records.ts";
import { appendText, removeFile, writeAtomically } from "../system/write-files.ts";
import { shortHash } from "../text/hash.ts";
import { plainText } from "../text/plain.ts";

/** For all of a project's pins together. They come out of the 10,000 characters that a new context can be given. */
export const PIN_BUDGET = 1500;
export const MOST_PINS = 20;

const TITLE = "# Pins for";
const LIST_MARK = /^(?:[-*+•]|\d{1,2}[.)])(?:\s+|$)/;

export interface Pins {
  project: string;
  path: string;
  texts: string[];
}

const pathFor = (project: string): string => statePath("pins", shortHash(project), ".md");

/** The main checkout. Without git, the nearest folder below the home folder that has pins, or else this one. */
function projectAround(folder: string): string {
  const repository = findRepository(folder);
  if (repository) return repository.project;
  const [start, home] = [realFolder(folder), realFolder(homeDir())];
  for (let above = start; above !== home && above !== dirname(above); above = dirname(above)) {
    if (exists(pathFor(above))) return above;
  }
  return start;
}

/** One line, with the spacing inside it as it was typed. */
export const pinText = (typed: string): string =>
  redact(plainText(typed))
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .join(" ");

export function readPins(folder: string): Pins {
  const project = projectAround(folder);
  const path = pathFor(project);
  const text = readText(path);
  if (!text) return { project, path, texts: [] };
  if (text.includes("\0")) throw new Error(`${path} is not UTF-8 text. Save it as UTF-8.`);
  // Redacted as a whole, because a pasted key can span lines.
  const lines = redact(plainText(text)).split("\n");
  const texts = lines
    .map((line) => line.trim())
    .filter((line) => !/^#+\s/.test(line))
    .map((line) => line.replace(LIST_MARK, ""));
  return { project, path, texts: texts.filter(Boolean) };
}

export const sizeOf = (texts: string[]): number => texts.reduce((sum, { length }) => sum + length, 0);
export const isWithinBudget = (texts: string[]): boolean => texts.length <= MOST_PINS && sizeOf(texts) <= PIN_BUDGET;

const titleOf = (project: string): string => `${TITLE} ${pinText(project)}\n\n`;

/** One write, so that two terminals cannot lose each other's pin. */
export function appendPin({ project, path }: Pins, text: string): void {
  const before = readText(path);
  appendText(path, `${before ? (before.endsWith("\n") ? "" : "\n") : titleOf(project)}- ${text}\n`);
}

export function replacePins({ project, path }: Pins, texts: string[]): void {
  if (texts.length === 0) removeFile(path);
  else writeAtomically(path, titleOf(project) + texts.map((text) => `- ${text}\n`).join(""));
}
