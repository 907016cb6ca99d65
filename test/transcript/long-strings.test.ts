import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutMiddles } from "../../lib/transcript/long-strings.ts";

const KEPT = 40;

function shortened(json) {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  return JSON.parse(Array.from(withoutMiddles(Buffer.from(json), KEPT), (piece) => decoder.decode(piece)).join(""));
}

test("the line stays valid JSON, short strings stay whole, and a long one keeps its two ends", () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab"\\\n\0é漢😀u'), maxLength: 300, size: "max" });
  const property = fc.property(text, text, (first, second) => {
    const record = { a: `START${first}END`, n: [1, 'say "\\"'], b: `START${second}END` };
    const result = shortened(JSON.stringify(record));
    expect(result.n).toEqual(record.n);
    for (const key of "ab") {
      if (Buffer.byteLength(JSON.stringify(record[key])) <= 3 * KEPT) expect(result[key]).toBe(record[key]);
      const shared = [...result[key]].findIndex((char, at) => char !== [...record[key]][at]);
      expect(record[key].endsWith([...result[key]].slice(shared < 0 ? 1e9 : shared).join(""))).toBe(true);
      expect(result[key]).toMatch(/^START.*END$/s);
      expect(Buffer.byteLength(JSON.stringify(result[key]))).toBeLessThan(4 * KEPT);
    }
  });
  fc.assert(property, { seed: 8, numRuns: 2000 });
});
