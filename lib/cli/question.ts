import { readSync } from "node:fs";
import { hasCode } from "../system/errors.ts";
import { print } from "./output.ts";

/** Asks on the terminal, which hands over one line at a time. Node has no `confirm`. */
export function answersYes(question: string): boolean {
  print(`${question} [y/N] `);
  const line = new Uint8Array(1024);
  for (;;) {
    try {
      return /^y(?:es)?$/i.test(new TextDecoder().decode(line.subarray(0, readSync(0, line))).trim());
    } catch (error) {
      if (!hasCode(error, "EAGAIN")) throw error;
    }
  }
}
