import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fitSections } from "../../lib/handoff/document/budget.ts";
import { isEdited, withEdits } from "../../lib/handoff/document/edits.ts";
import { itemsOf, keysOf, sectionsFrom, TITLES } from "../../lib/handoff/document/handoff.ts";
import { parseHandoff } from "../../lib/handoff/document/parse.ts";
import { formatHandoff } from "../../lib/handoff/document/write.ts";
import { plainText } from "../../lib/text/plain.ts";
import { CHECKOUT } from "../support/machine.ts";

const TIME = "2027-01-02T10:00:00.000Z";
function handoffOf(parts, header = {}) {
  const sections = sectionsFrom(parts);
  return { header: { id: "a", updated: TIME, saved: TIME, ...header }, sections, generated: keysOf(sections) };
}

const AWKWARD = [
  "\n",
  "\n\n",
  "## Notes",
  "```",
  "---",
  "> ",
  "- ",
  "  ",
  "\t",
  "😀",
  "<!-- baton:generated x -->",
  "\u2028",
  "$&",
];
const piece = fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: "binary" }), fc.lorem({ maxCount: 60 }));
const text = fc.array(piece, { maxLength: 12 }).map((parts) =>
  plainText(parts.join(""))
    .replace(/[^\S\n]+(?=\n)/g, "")
    .trim(),
);
const parts = fc.dictionary(fc.constantFrom(...Object.keys(TITLES)), fc.array(text, { maxLength: 25 }));

test("any handoff reads back as it was written", () => {
  const property = fc.property(parts, text.filter(Boolean), (chosen, worktree) => {
    const handoff = handoffOf(chosen, { worktree });
    const read = parseHandoff(formatHandoff(handoff));
    expect(read).toEqual(handoff);
    expect(isEdited(read)).toBe(false);
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test("the fitted text is never over its limit and never splits a character", () => {
  const property = fc.property(parts, fc.nat(10_000), fc.nat(6000), (chosen, limit, emoji) => {
    const fitted = fitSections(sectionsFrom({ ...chosen, goal: [`a${"😀".repeat(emoji)}`] }), limit, new Set());
    expect(fitted.length).toBeLessThanOrEqual(limit);
    expect(fitted.isWellFormed()).toBe(true);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test("when everything is huge, each kind of unfinished work still shows", () => {
  const many = (name, count, length) =>
    Array.from({ length: count }, (_, n) => `${name}-${n}. ${"word ".repeat(length)}`.trim());
  const huge = Object.fromEntries(["notes", "goal", "plan", "reply"].map((name) => [name, many(name, 1, 4000)]));
  const lists = {
    requests: many("request", 50, 900),
    tasks: many("task", 12, 100),
    failures: many("failure", 8, 300),
    files: many("src/file", 200, 0),
  };
  const fitted = fitSections(sectionsFrom({ ...huge, ...lists }), 9400, new Set());
  for (const wanted of [
    "notes-0",
    "goal-0",
    "plan-0",
    "reply-0",
    "request-47",
    "request-49",
    "task-0",
    "task-11",
    "failure-7",
    "file-185",
    "file-199",
  ]) {
    expect(fitted).toContain(`${wanted}.`);
  }
  expect(fitted).toMatch(/\(\d+ more items in the full handoff\)/);
});

const STORED = readFileSync(join(CHECKOUT, "test/fixtures/handoff-format-1.md"), "utf8");

test("a stored file of format 1 opens whole", () => {
  const handoff = parseHandoff(STORED);
  expect(handoff.header).toMatchObject({ branch: "retry-uploads", worktree: "/home/dev/my app" });
  expect(itemsOf(handoff.sections, "tasks")).toEqual([
    "(in progress) Cap the delay at 30 seconds",
    "Document the retry options",
  ]);
  expect(isEdited(handoff)).toBe(false);
  expect(formatHandoff(handoff)).toBe(STORED);
});

test.each([
  ["CRLF", (file) => file.replaceAll("\n", "\r\n")],
  ["trailing spaces", (file) => file.replaceAll("\n", "  \n")],
  ["blank lines around everything", (file) => `\n\n${file.replace(/^(?=- |## |\w+:)/gm, "\n\n")}\n\n`],
  ["no blank lines", (file) => file.replace(/\n+/g, "\n").trimEnd()],
  ["headings in capitals", (file) => file.replace(/^#.*/gm, (line) => line.toUpperCase())],
  ["other heading marks", (file) => file.replace(/^## (.*)/gm, "###   $1: ##")],
  ["no space after the marks", (file) => file.replace(/^## /gm, "##")],
  ["underlined headings", (file) => file.replace(/^## (.*)/gm, "$1\n-----")],
  ["other bullets and tabs", (file) => file.replace(/^- /gm, "*   ").replace(/^ {2}/gm, "\t")],
  ["other header spelling", (file) => file.replace("baton: 1", "Baton :  '1'\n# mine").replace("branch:", "BRANCH:")],
])("a file saved with %s reads the same", (_name, save) => {
  expect(parseHandoff(save(STORED))).toEqual(parseHandoff(STORED));
});

test.each([
  ["", "it is empty"],
  ["# Just notes", "does not start with a header"],
  [STORED.replace("baton: 1", "baton: 2"), "format 2, from a newer Baton"],
  [STORED.replace(/^saved: .*/m, "saved: yesterday"), 'no valid "saved"'],
  [STORED.replace("baton: 1", "baton: 1\n<<<<<<< HEAD"), 'not "key: value"'],
  [`${STORED}\0`, "not UTF-8"],
])("a damaged file names the cause (%#)", (file, cause) => {
  expect(() => parseHandoff(file)).toThrow(cause);
});

test("additions, changes and removals survive any number of saves", () => {
  const file = formatHandoff(handoffOf({ goal: ["Goal"], tasks: ["A", "B", "C"] }))
    .replace("- A\n", "")
    .replace("- B", "- B, by Friday")
    .concat("\n## Mine\nA paragraph\n\n```sh\n# not a heading\n```\n");
  let stored = parseHandoff(file);
  for (const tasks of [["A", "B", "C", "D"], ["C"], ["A", "B", "E"]]) {
    stored = parseHandoff(formatHandoff(withEdits(handoffOf({ goal: ["Goal"], tasks }), stored)));
  }
  expect(stored.sections).toEqual([
    { title: "Mine", items: ["A paragraph", "```sh\n# not a heading\n```"] },
    { title: "Original request", items: ["Goal"] },
    { title: "Open tasks", items: ["B, by Friday", "E"] },
  ]);
  expect(isEdited(stored)).toBe(true);
});

test("a removed item stays out when its status, remark or length changes", () => {
  const long = "private ".repeat(200).trim();
  const before = handoffOf({ goal: ["Goal"], tasks: ["A"], failures: ["$ make\nExit code 1"], requests: [long] });
  const edited = { ...before, sections: before.sections.slice(0, 1) };
  const later = {
    tasks: ["(in progress) A"],
    failures: ["$ make\nExit code 1\n(remark)"],
    requests: [long.slice(0, 400)],
  };
  expect(withEdits(handoffOf({ goal: ["Goal"], ...later }), edited).sections).toEqual(edited.sections);
});
