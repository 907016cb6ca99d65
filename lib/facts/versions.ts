// The part of npm's range syntax that pins use. A bare "20" or "3.12" stands for every version that starts so.
const COMPARATOR = /^(>=|<=|[<>=^~])?v?(\d+(?:\.\d+){0,2})(?:\.[x*]){0,2}$/;
const LONGEST = 100;

const numbers = (version: string): number[] => version.split(".").map(Number);

const alternatives = (range: string): string[][] =>
  range.split("||").map((part) =>
    part
      .trim()
      .replace(/([<>=^~]) +/g, "$1")
      .split(/ +/),
  );

function meets(active: number[], comparator: string): boolean {
  const [, operator = "=", version = ""] = COMPARATOR.exec(comparator) ?? [];
  const wanted = numbers(version);
  const differences = wanted.map((number, at) => (active[at] ?? 0) - number);
  const order = differences.find(Boolean) ?? 0;
  if (operator === "^" || operator === "~") {
    const fixedParts = operator === "~" || wanted[0] === 0 ? 2 : 1;
    return order >= 0 && !differences.slice(0, fixedParts).some(Boolean);
  }
  return operator.includes(order === 0 ? "=" : order > 0 ? ">" : "<");
}

export const isRange = (text: string): boolean =>
  text.length <= LONGEST && alternatives(text).every((all) => all.every((comparator) => COMPARATOR.test(comparator)));

export const satisfies = (active: string, range: string): boolean =>
  alternatives(range).some((all) => all.every((comparator) => meets(numbers(active), comparator)));
