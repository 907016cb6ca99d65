import { writeSync } from "node:fs";
import { hasCode } from "../system/errors.ts";
import { runtime } from "../system/runtime.ts";

/** Writes to stdout, or to stderr as 2, and waits for the reader, so that a slow pipe does not fill memory. */
export function print(text: string, stream: 1 | 2 = 1): void {
  let rest = new TextEncoder().encode(text);
  while (rest.length > 0) {
    try {
      rest = rest.subarray(writeSync(stream, rest));
    } catch (error) {
      // The reader has seen enough, as with `| head`.
      if (hasCode(error, "EPIPE")) runtime.exit(0);
      if (!hasCode(error, "EAGAIN")) throw error;
    }
  }
}

export const printJson = (value: unknown): void => print(`${JSON.stringify(value, null, 2)}\n`);

/** Columns padded to their widest cell. */
export function printTable(rows: string[][]): void {
  const widths =
    rows[0]?.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0)) ?? [];
  const padded = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
  print(rows.map((row) => `${padded(row).join("  ").trimEnd()}\n`).join(""));
}
