import type { RuleId } from "../../config/sections/guard.ts";
import { clip } from "../../text/shorten.ts";
import type { Programs } from "./call.ts";

/**
 * Programs' names, and when they do harm. A regular expression sees all the arguments, with a space around each.
 * A string is a pattern for whole subcommands, as in "stack rm|destroy", and sees neither options nor names.
 */
type Rows = Record<string, RegExp | string>;

const REHEARSES =
  / (?:--?dry[-_]?run(?:=(?:true|client|server))?|--(?:preview(?:-only)?|what-if|pretend|no-act|generate-cli-skeleton)|-h(?= $)) /;
const TAKES_A_NAME =
  /^(?:-[anpgCR]|--?(?:[\w-]*name|namespace|context|profile|project|app|query|filter|message|search|grep|tag|target))$/;
/** After one of these, a word like "delete" is only something's name. */
const HARMLESS_VERB =
  /^(?:(?:get|describe|list)(?:-.*)?|ls|show|read|tail|invoke|generate|create|install|select|diff|exec|explain|can-i)$/;
/** Far longer than any real list of subcommands and options. It bounds the patterns' backtracking. */
const LONGEST_LINE = 2000;

/** An argument with spaces in it is a message or a query, so it stays one word. */
const lineOf = (words: string[]): string =>
  ` ${words.map((word) => word.replace(/\s/g, "_")).join(" ")} `.slice(0, LONGEST_LINE);

function subcommandsOf(args: string[]): string[] {
  const end = args.findIndex((arg, at) => HARMLESS_VERB.test(arg) && !args[at - 1]?.startsWith("-"));
  const isSubcommand = (arg: string, at: number) => !arg.startsWith("-") && !TAKES_A_NAME.test(args[at - 1] ?? "");
  return args.slice(0, end < 0 ? undefined : end + 1).filter(isSubcommand);
}

/** For programs whose harm is plain from their subcommand and options. */
export function harmful(rule: RuleId, rows: Rows, outcome = "cannot be undone"): Programs {
  const programs: Programs = {};
  for (const [names, when] of Object.entries(rows)) {
    programs[names] = (call) => {
      const line = lineOf(call.args);
      const applies =
        typeof when === "string" ? lineOf(subcommandsOf(call.args)).match(` (?:${when}) `) : when.test(line);
      if (applies && !REHEARSES.test(line)) call.harm(rule, `\`${clip((call.name + line).trim(), 120)}\` ${outcome}`);
    };
  }
  return programs;
}
