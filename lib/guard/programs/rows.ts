import type { RuleId } from "../../config/sections/guard.ts";
import { clip } from "../../text/shorten.ts";
import type { Programs } from "./call.ts";

/** Programs' names, and the arguments with which they do harm, joined by spaces. */
export type Rows = Record<string, RegExp>;

const REHEARSES =
  /(?:^| )(?:--?dry[-_]?run(?:=(?:true|client|server))?|--(?:preview(?:-only)?|what-if|pretend|no-act|generate-cli-skeleton)|-h(?: *$))(?: |$)/;
/** Far longer than any real list of subcommands and options. It bounds the patterns' backtracking. */
const LONGEST_LINE = 2000;

/** For programs whose harm is plain from their subcommand and options. */
export function harmful(rule: RuleId, rows: Rows): Programs {
  const programs: Programs = {};
  for (const [names, pattern] of Object.entries(rows)) {
    programs[names] = (call) => {
      // An argument with spaces in it is a message or a query, not a subcommand.
      const line = call.args
        .map((arg) => arg.replace(/\s/g, "_"))
        .join(" ")
        .slice(0, LONGEST_LINE);
      if (pattern.test(` ${line} `) && !REHEARSES.test(line))
        call.harm(rule, `\`${clip(`${call.name} ${line}`.trim(), 120)}\` cannot be undone`);
    };
  }
  return programs;
}
