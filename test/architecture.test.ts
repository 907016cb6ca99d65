import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { EVENT_TABLE } from "../lib/contract/table.ts";
import { CHECKOUT } from "./support/machine.ts";

/** Each part may import the layers below its own. Parts of one layer may import each other only where it says so. */
const LAYERS = [
  { parts: ["hooks", "cli"] },
  { parts: ["doctor"] },
  { parts: ["install"] },
  { parts: ["start"] },
  { parts: ["retention"] },
  { parts: ["search"] },
  { parts: ["pins", "handoff", "guard", "undo", "format", "gate", "notify", "facts", "autopilot", "mask"] },
  { parts: ["contract", "transcript", "commands", "mod"] },
  { parts: ["config", "git", "secrets", "system", "text", "log.ts"], mayMingle: true },
  { parts: ["deps", "rules"] },
];

const partOf = (path) => path.replace(/^lib\//, "").split("/")[0];
const layerOf = (part) => LAYERS.findIndex(({ parts }) => parts.includes(part));
const read = (path) => readFileSync(join(CHECKOUT, path), "utf8");

function breach(file, specifier) {
  const from = partOf(file);
  if (!specifier.startsWith(".")) return from !== "deps" && !/^(?:node|data):/.test(specifier);
  const to = partOf(relative(CHECKOUT, join(CHECKOUT, dirname(file), specifier)));
  const [own, other] = [layerOf(from), layerOf(to)];
  return own < 0 || (from !== to && (other < own || (other === own && !LAYERS[own].mayMingle)));
}

const SOURCES = ["hooks", "lib"].flatMap((folder) =>
  readdirSync(join(CHECKOUT, folder), { recursive: true })
    .filter((path) => path.endsWith(".ts"))
    .map((path) => `${folder}/${path}`),
);

/** Pairs of a file and what it imports, types and late imports included. */
const IMPORTS = SOURCES.flatMap((file) =>
  Array.from(read(file).matchAll(/(?:^(?:import|export|\}) (?:.* )?from |\bimport\(\s*)"([^"]+)"/gm), (match) => [
    file,
    match[1],
  ]),
);

/** One line for each import that leads back to a file on the way there. */
function circlesIn(imports) {
  const local = Map.groupBy(
    imports.filter(([, specifier]) => specifier.startsWith(".")),
    ([file]) => file,
  );
  const seen = new Set();
  function follow(file, trail) {
    if (trail.includes(file)) return [[...trail.slice(trail.indexOf(file)), file].join(" > ")];
    if (seen.has(file)) return [];
    seen.add(file);
    return (local.get(file) ?? []).flatMap(([, specifier]) => follow(join(dirname(file), specifier), [...trail, file]));
  }
  return [...local.keys()].flatMap((file) => follow(file, []));
}

test("no imports run in a circle", () => {
  const circle = [
    ["lib/a.ts", "./b/c.ts"],
    ["lib/b/c.ts", "../a.ts"],
  ];
  expect(circlesIn(circle)).toEqual(["lib/a.ts > lib/b/c.ts > lib/a.ts"]);
  expect(circlesIn(IMPORTS)).toEqual([]);
});

test("imports run one way, features do not import each other, and packages come only through lib/deps", () => {
  for (const specifier of ["../guard/rules.ts", "../cli/main.ts", "zod"])
    expect(breach("lib/gate/gate.ts", specifier)).toBe(true);
  expect(IMPORTS.length).toBeGreaterThan(SOURCES.length);
  expect(IMPORTS.filter(([file, specifier]) => breach(file, specifier))).toEqual([]);
});

test("the README names every hook and links every page", () => {
  const names = [
    ...EVENT_TABLE.map(({ event }) => `| ${event} `),
    ...readdirSync(join(CHECKOUT, "docs")).map((page) => `(docs/${page})`),
  ];
  expect(names.filter((name) => !read("README.md").includes(name))).toEqual([]);
});
