import { type ParseArgsOptionsConfig, parseArgs } from "node:util";

export interface Command {
  /** The text of `--help`. */
  help: string;
  /** Resolves to the exit code, or to nothing for success. */
  run(args: string[]): unknown;
}

export function parse<Options extends ParseArgsOptionsConfig>(args: string[], options: Options, mostPositionals = 0) {
  const parsed = parseArgs({ args, options, allowPositionals: true });
  const extra = parsed.positionals[mostPositionals];
  if (extra !== undefined) throw new Error(`Unexpected argument "${extra}". See --help.`);
  return parsed;
}
