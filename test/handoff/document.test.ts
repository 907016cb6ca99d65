import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fitSections } from "../../lib/handoff/document/budget.ts";
import { isEdited, withEdits } from "../../lib/handoff/document/edits.ts";
import { itemsOf, sectionsFrom, TITLES } from "../../lib/handoff/document/handoff.ts";
import { parseHandoff } from "../../lib/handoff/document/parse.ts";
import { AFTER_CLEAR, AFTER_COMPACTION } from "../../lib/handoff/document/shares.ts";
import { formatHandoff, formatSections, renderSections } from "../../lib/handoff/document/write.ts";
import { plainText } from "../../lib/text/plain.ts";
import { CHECKOUT } from "../support/machine.ts";

const TIME = "2027-01-02T10:00:00.000Z";
const itemOf = (item) => (typeof item === "string" ? { text: item } : item);
const sectionsOf = (parts) =>
  sectionsFrom(Object.fromEntries(Object.entries(parts).map(([name, items]) => [name, items.map(itemOf)])));

function handoffOf(parts, header = {}) {
  return { header: { id: "a", updated: TIME, saved: TIME, ...header }, sections: sectionsOf(parts), removed: [] };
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
const marks = fc.constantFrom(
  {},
  { status: "in-progress", isCarried: true },
  { status: "not-rerun", checks: [{ kind: "test", family: "npm test", targets: ["-->"], isScript: true }] },
  { isAfterNotes: true, isRule: true },
  { writtenMs: 1_800_000_000_000 },
  { git: "??" },
);
const item = fc.tuple(text, marks).map(([words, chosen]) => ({ text: words, ...chosen }));
const parts = fc.dictionary(fc.constantFrom(...Object.keys(TITLES)), fc.array(item, { maxLength: 25 }));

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
    const fitted = fitSections(sectionsOf({ ...chosen, goal: [`a${"😀".repeat(emoji)}`] }), limit, AFTER_CLEAR);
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
  const fitted = fitSections(sectionsOf({ ...huge, ...lists }), 9400, AFTER_CLEAR);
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

test("nothing is cut while there is room, and what is cut fills the room", () => {
  const property = fc.property(parts, fc.nat(10_000), (chosen, limit) => {
    const sections = sectionsOf({ ...chosen, names: [], read: [], reply: ["word ".repeat(1000).trim()] });
    const [whole, fitted] = [formatSections(renderSections(sections, 1)), fitSections(sections, limit, AFTER_CLEAR, 1)];
    if (whole.length <= limit) expect(fitted).toBe(whole);
    else if (!fitted.includes("word ".repeat(999))) expect(fitted.length).toBeGreaterThan(limit - 400);
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});

test("a plan gives way where it has been carried out", () => {
  const step = (name) => `## Step ${name}\nChange src/${name}.ts. ${"Detail. ".repeat(200)}END-${name}`;
  const plan = `# Plan\n${["a", "b", "c"].map(step).join("\n")}`;
  const partly = fitSections(sectionsOf({ plan: [plan], files: ["src/a.ts", "src/b.ts"] }), 4000, AFTER_CLEAR);
  expect(partly).toMatch(/## Step a \[…\].*END-b.*END-c/s);
  expect(fitSections(sectionsOf({ plan: [plan] }), 2000, AFTER_CLEAR)).toMatch(/END-a.*END-b.*END-c/s);
  const reply = `${"Found. ".repeat(500)}END-reply`;
  const fitted = (status) =>
    fitSections(sectionsOf({ plan: [{ text: plan, status }], earlierReplies: [reply] }), 5000, AFTER_CLEAR);
  expect([fitted("carried-out").includes(reply), fitted(undefined).includes(reply)]).toEqual([true, false]);
});

test("after a compaction, the user's words come before Claude's account", () => {
  const requests = Array.from({ length: 12 }, (_, n) => `Request ${n} ${"word ".repeat(60)}`.trim());
  const sections = sectionsOf({ requests, plan: ["Step. ".repeat(1000)] });
  const whole = (shares) => requests.filter((text) => fitSections(sections, 5000, shares).includes(text)).length;
  expect(whole(AFTER_COMPACTION)).toBe(12);
  expect(whole(AFTER_CLEAR)).toBeLessThan(12);
});

/** Written by the release that had format 1, with every section and label that it knew. */
const RELEASED = readFileSync(join(CHECKOUT, "test/fixtures/handoff-format-1.md"), "utf8");
const STORED = formatHandoff(parseHandoff(RELEASED));

test("a file of format 1 opens whole", () => {
  const handoff = parseHandoff(RELEASED);
  expect(handoff.header).toMatchObject({ branch: "retry-uploads", worktree: "/home/dev/my app" });
  expect(itemsOf(handoff.sections, "tasks")[0]).toEqual({ text: "Cap the delay", status: "in-progress" });
  expect(isEdited(handoff)).toBe(false);
  const lines = RELEASED.split("\n").filter((line) => !/^(?:baton:|<!--|## An earlier)/.test(line));
  expect(STORED.split("\n")).toEqual(expect.arrayContaining(lines));
  expect(parseHandoff(STORED)).toEqual(handoff);
});

test("the edits in a file of format 1 survive saves in the new format", () => {
  const file = RELEASED.replace("- (refusing Bash) use pnpm\n", "").replace(
    "- Write the docs",
    "- Write the docs by Friday",
  );
  let stored = parseHandoff(`${file}\n## Mine\nAsk Sam first\n`);
  for (const _ of [1, 2]) {
    const fresh = handoffOf({ requests: ["(refusing Bash) use pnpm", "Later"], tasks: ["Write the docs"] });
    stored = parseHandoff(formatHandoff(withEdits(fresh, stored)));
  }
  expect(renderSections(stored.sections)).toEqual([
    { title: "Mine", items: ["Ask Sam first"] },
    { title: "Later requests", items: ["Later"] },
    { title: "Open tasks", items: ["Write the docs by Friday"] },
  ]);
});

test.each([
  ["CRLF", (file) => file.replaceAll("\n", "\r\n")],
  ["trailing spaces", (file) => file.replaceAll("\n", "  \n")],
  ["blank lines around everything", (file) => `\n\n${file.replace(/^(?=- |## |\w+:)/gm, "\n\n")}\n\n`],
  ["no blank lines", (file) => file.replace(/\n+/g, "\n").trimEnd()],
  ["headings in capitals", (file) => file.replace(/^#.*/gm, (line) => line.toUpperCase())],
  ["other heading marks", (file) => file.replace(/^## (.*)/gm, "###   $1: ##")],
  ["no space after the marks", (file) => file.replace(/^## /gm, "##")],
  ["no-break spaces in headings", (file) => file.replace(/^## .*/gm, (line) => line.replaceAll(" ", "\u00a0"))],
  ["underlined headings", (file) => file.replace(/^## (.*)/gm, "$1\n-----")],
  ["other bullets and tabs", (file) => file.replace(/^- /gm, "*   ").replace(/^ {2}/gm, "\t")],
  [
    "other header spelling",
    (file) => file.replace(/baton: (\d)/, "Baton :  '$1'\n# mine").replace("branch:", "BRANCH:"),
  ],
])("a file saved with %s reads the same", (_name, save) => {
  for (const file of [STORED, RELEASED]) expect(parseHandoff(save(file))).toEqual(parseHandoff(file));
});

test.each([
  ["", "it is empty"],
  ["# Just notes", "does not start with a header"],
  [STORED.replace("baton: 2", "baton: 3"), "format 3, from a newer Baton"],
  [STORED.replace(/^saved: .*/m, "saved: yesterday"), 'no valid "saved"'],
  [STORED.replace("baton: 2", "baton: 2\n<<<<<<< HEAD"), 'not "key: value"'],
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
  expect(renderSections(stored.sections)).toEqual([
    { title: "Mine", items: ["A paragraph", "```sh\n# not a heading\n```"] },
    { title: "Original request", items: ["Goal"] },
    { title: "Open tasks", items: ["B, by Friday", "E"] },
  ]);
  expect(isEdited(stored)).toBe(true);
});

test("a removed item stays out when its status, remark or length changes", () => {
  const long = "private ".repeat(200).trim();
  const before = handoffOf({ goal: ["Goal"], tasks: ["A"], failures: ["$ make\nExit code 1"], requests: [long] });
  const edited = parseHandoff(formatHandoff(before).replace(/## Later requests.*(?=\n<!--)/s, ""));
  const later = {
    tasks: [{ text: "A", status: "in-progress" }],
    failures: ["$ make\nExit code 1\n(remark)"],
    latest: [long.slice(0, 400)],
  };
  expect(withEdits(handoffOf({ goal: ["Goal"], ...later }), edited).sections).toEqual(edited.sections);
});
