import fc from "fast-check";
import { expect, test } from "vitest";
import { condense } from "../../lib/gate/condense.ts";
import { excerptOf } from "../../lib/gate/excerpt.ts";
import { RUNTIMES } from "../support/machine.ts";
import { gated } from "./rig.ts";

const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join("");
const PARTS = {
  log: (id) => lines(900, (at) => `step ${id}.${at} of the build is done`),
  passing: (id) => lines(900, (at) => `ok ${at} - reports error ${id}.${at} to the caller`),
  repeated: () => lines(900, () => "error: cannot reach the metrics service"),
  flood: (id) => lines(900, (at) => `src/${id}.ts:${at}: error TS2322`),
  failure: (id) => `not ok 7 - adds ${id}\n${lines(12, (at) => `  detail ${id}.${at}`)}  expected 3, received ${id}\n`,
};

test("a long output gives the same faults and details condensed as whole", () => {
  const layout = fc.array(fc.constantFrom(...Object.keys(PARTS)), { minLength: 1, maxLength: 8 });
  const property = fc.property(layout, (kinds) => {
    const output = `${kinds.map((kind, id) => `${PARTS[kind](id)}${lines(30, (at) => `after ${id}.${at}`)}`).join("")}1 failed\n`;
    const kept = (text) =>
      excerptOf(text)
        .split("\n")
        .filter((line) => !/^(?:…|after|step)/.test(line));
    expect(kept(condense(output))).toEqual(kept(output));
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
});

test("a cause that names no fault is kept, however many passing tests lie around it", () => {
  const output = `${PARTS.passing(1)}Segmentation fault (core dumped)\n${PARTS.passing(2)}`;
  expect(excerptOf(condense(output))).toBe("Segmentation fault (core dumped)");
  const go = `${PARTS.log(1)}    b_test.go:12: got 3, want 4\n${lines(900, (at) => `=== RUN   TestC${at}`)}--- FAIL: TestB\n`;
  expect(excerptOf(condense(go))).toContain("got 3, want 4");
});

test("a megabyte of logs comes down to a few pages", () => {
  expect(condense(PARTS.log(1).repeat(30)).length).toBeLessThan(20_000);
});

test.each(RUNTIMES)("on %s, one failure in the middle of 40,000 lines reaches Claude", async (runtime) => {
  const { machine, stop } = gated({ runtime, command: "seq 20000; echo 'FAIL adds'; seq 20000; exit 1" });
  machine.write("a.txt", "x");
  expect((await stop()).answer.reason).toMatch(/FAIL adds\n1\n2\n/);
});
