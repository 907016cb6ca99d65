import { type ParseArgsOptionsConfig, parseArgs } from "node:util";
import { didYouMean } from "../text/suggest.ts";

export interface Command {
  /** The text of `--help`. */
  help: string;
  /** What a shell should offer for its arguments, where they are not files. */
  words?(): string[];
  /** Resolves to the exit code, or to nothing for success. */
  run(args: string[], table: CommandTable): unknown;
}

/** A command without `about` is one that only Baton itself runs. */
export type CommandTable = Record<string, { about?: string; load(): Promise<Command> }>;

const AS_A_WORD = ' See --help, or put "--" before a word that starts with a dash.';

export function parse<Options extends ParseArgsOptionsConfig>(args: string[], options: Options, mostPositionals = 0) {
  const known = Object.keys(options).map((name) => `--${name}`);
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind !== "option" || Object.hasOwn(options, token.name)) continue;
    throw new Error(
      `Unknown option "${token.rawName}".${didYouMean(token.rawName, known) || (mostPositionals === Infinity ? AS_A_WORD : " See --help.")}`,
    );
  }
  const parsed = parseArgs({ args, options, allowPositionals: true });
  const extra = parsed.positionals[mostPositionals];
  if (extra !== undefined) throw new Error(`Unexpected argument "${extra}". See --help.`);
  return parsed;
}
