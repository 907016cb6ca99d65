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
    expect(condense(output).length).toBeLessThan(80_000);
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
});

test.each(RUNTIMES)("on %s, one failure in the middle of 40,000 lines reaches Claude", async (runtime) => {
  const { machine, stop } = gated({ runtime, command: "seq 20000; echo 'FAIL adds'; seq 20000; exit 1" });
  machine.write("a.txt", "x");
  expect((await stop()).answer.reason).toMatch(/FAIL adds\n1\n2\n/);
});
