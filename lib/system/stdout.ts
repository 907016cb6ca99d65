import { hasCode } from "./errors.ts";
import { runtime } from "./runtime.ts";

/** Writes to stdout and waits for the reader, so that a slow pipe neither fills memory nor loses text at exit. */
export function print(text: string): void {
  let rest = new TextEncoder().encode(text);
  while (rest.length > 0) {
    try {
      rest = rest.subarray(runtime.writeStdout(rest));
    } catch (error) {
      // The reader has seen enough, as with `| head`.
      if (hasCode(error, "EPIPE")) runtime.exit(0);
      if (!hasCode(error, "EAGAIN")) throw error;
    }
  }
}
