import { runtime } from "../system/runtime.ts";

const CHUNK = 1 << 18;
/** A longer line is passed over. Real ones reach a few megabytes. */
export const LINE_LIMIT = 64 << 20;
const NEWLINE = 10;

/** Gets the bytes of a line, valid only during the call, and its offset. `isWhole` is false without a line end. */
export type LineVisitor = (bytes: Uint8Array, offset: number, isWhole: boolean) => void;

/** Visits the lines between two offsets, in flat memory. Returns the offset after the last line end. */
export function readLines(path: string, from: number, to: number, visit: LineVisitor): number {
  const file = runtime.open(path);
  try {
    let buffer = new Uint8Array(Math.min(CHUNK, to - from));
    let [offset, filled, isSkipping] = [from, 0, false];
    while (offset + filled < to) {
      const size = file.read(buffer.subarray(filled, Math.min(filled + CHUNK, to - offset)), offset + filled);
      if (size === 0) break;
      const bytes = buffer.subarray(0, filled + size);
      let start = 0;
      for (let end = bytes.indexOf(NEWLINE, filled); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
        if (!isSkipping) visit(bytes.subarray(start, end), offset + start, true);
        [start, isSkipping] = [end + 1, false];
      }
      isSkipping ||= bytes.length - start >= LINE_LIMIT;
      if (isSkipping) start = bytes.length;
      offset += start;
      filled = bytes.length - start;
      if (filled === buffer.length && offset + filled < to) buffer = new Uint8Array(filled * 4);
      // While a huge buffer lives, the collector lets as much garbage pile up again.
      else if (start > 0 && filled < CHUNK && buffer.length > 16 * CHUNK) buffer = new Uint8Array(CHUNK);
      if (start > 0 || buffer.buffer !== bytes.buffer) buffer.set(bytes.subarray(start));
    }
    if (filled > 0) visit(buffer.subarray(0, filled), offset, false);
    return offset;
  } finally {
    file.close();
  }
}
