// What the formatter last did to a file, so that undo does not take it for newer work.
import { stateRecords } from "../system/state-records.ts";

export const FORMATTED_FOLDER = "reformatted";

const records = stateRecords<{ fromMs: number; toMs: number }>(FORMATTED_FOLDER, 1);

/** The file's times before and after. */
export const noteFormatting = (path: string, fromMs: number, toMs: number): void =>
  records.write(path, { fromMs, toMs });

export function wasOnlyFormatted(path: string, earlierMs: number, laterMs: number): boolean {
  const noted = records.read(path);
  // Deno gives whole milliseconds.
  return noted !== undefined && Math.abs(noted.fromMs - earlierMs) < 1 && Math.abs(noted.toMs - laterMs) < 1;
}
