import { print } from "../system/stdout.ts";
import { plainText } from "../text/plain.ts";
import { coloured } from "./colour.ts";

export { print };

export const say = (line: string): void => print(`${plainText(line)}\n`);

export const printJson = (value: unknown): void => print(`${JSON.stringify(value, null, 2)}\n`);

/** Columns padded to their widest cell. */
export function printTable(rows: string[][]): void {
  const widths =
    rows[0]?.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0)) ?? [];
  const padded = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
  print(rows.map((row) => `${padded(row).join("  ").trimEnd()}\n`).join(""));
}

export const printProblem = (problem: string): void =>
  console.error(`${coloured("red", "baton:", 2)} ${plainText(problem)}`);
