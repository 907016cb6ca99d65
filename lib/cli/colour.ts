import { runtime } from "../system/runtime.ts";

const CODES = { red: 31, green: 32, yellow: 33, bold: 1, dim: 2 };

/** Plain text unless stdout, or stderr as 2, is a terminal that wants colour. See no-color.org. */
export function coloured(colour: keyof typeof CODES, text: string, stream: 1 | 2 = 1): string {
  const isWanted = runtime.isTerminal(stream) && !runtime.env("NO_COLOR") && runtime.env("TERM") !== "dumb";
  return isWanted ? `\x1b[${CODES[colour]}m${text}\x1b[0m` : text;
}
