// Turns a program's record into the effects of one call.
import { quoted } from "../text/shell-word.ts";
import type { Call } from "./call.ts";
import { DOWNLOAD, reworked, UNKNOWN, untagged } from "./marks.ts";
import { Options } from "./options.ts";
import { type Condition, fits } from "./phrases.ts";
import type { Behaviour, Output, Program, Wrapper } from "./program.ts";

const DRY_RUNS = [
  "--dry-run|--dryrun|--dry_run|-dry-run|-dryrun",
  "--preview|--preview-only|--what-if|--pretend|--no-act",
  "--generate-cli-skeleton",
];

function asksForHelp({ args }: Call): boolean {
  const first = args.find((arg) => arg === "--" || arg === "--help" || arg === "-help");
  return (first !== undefined && first !== "--") || args[0] === "--version";
}

/** A wrapper's own options, which may stand before and after each of its own operands, and the words that remain. */
function unwrap(args: string[], { valued, code, folder, loads, after = [""], skip = 0 }: Wrapper) {
  const rounds: Options[] = [];
  const operandsOf = (words: string[]) => {
    rounds.push(new Options(words, [valued, code, folder, loads].join(" "), { leading: true }));
    return rounds.at(-1)?.operands ?? [];
  };
  let rest = operandsOf(args);
  const subcommand = after
    .map((phrase) => phrase.split(" ").filter(Boolean))
    .find((words) => words.every((word, at) => fits(word, rest[at] ?? "")));
  if (!subcommand) return undefined;
  for (let left = subcommand.length + skip; left > 0; left--) rest = operandsOf(rest.slice(1));
  const values = (names = "") => rounds.flatMap((options) => options.values(names));
  return { rest, values };
}

export function runWrapped(call: Call, wrapper: Wrapper): string | undefined {
  const unwrapped = unwrap(call.args, wrapper);
  if (!unwrapped || unwrapped.values(`--help --version ${wrapper.inert}`).length > 0) return undefined;
  const { rest, values } = unwrapped;
  if (!wrapper.mayBeScript && !wrapper.isRemote) call.wraps();
  const loads = values(wrapper.loads);
  if (loads.length === 0 && wrapper.loadsByDefault) loads.push(wrapper.loadsByDefault);
  const setting = { cwd: values(wrapper.folder)[0], loads, remote: wrapper.isRemote ? { name: call.name } : undefined };
  const [script] = values(wrapper.code);
  if (script !== undefined) return call.script([script, ...rest.map(quoted)].join(" "), setting);
  if (wrapper.joins || (rest.length === 1 && /\s/.test(rest[0] ?? ""))) return call.script(rest.join(" "), setting);
  const start = rest.findIndex((word) => !/^\w+=|^-$/.test(word) && untagged(word) !== UNKNOWN);
  if (start >= 0) return call.run(rest.slice(start), { ...setting, env: rest.slice(0, start) });
  // The command is known only at run time.
  if (rest.length > 0) call.mayWrite();
  return wrapper.startsShell ? call.script(call.stdin, { stdin: "" }) : undefined;
}

function printed(call: Call, output: Output, input: string): string {
  if (output === "lines") return input;
  if (output === "reworked") return reworked(input);
  if (output === "credential") return call.credential();
  return { summary: UNKNOWN, nothing: "", download: DOWNLOAD }[output];
}

/** Records what it does to the files that it is given, and returns the text that it takes in. */
function touchFiles(call: Call, { valued = "", files = {}, operands: action, skip, recursive }: Behaviour): string {
  const options = call.options([valued, ...Object.keys(files)].join(" "));
  for (const [names, kind] of Object.entries(files)) call.file(kind, options.values(names));
  const operands = options.operands.slice(skip);
  if (action === "read" && operands.length > 0) return operands.map((file) => call.read(file)).join("");
  if (action) call.file(action, operands, { recursive });
  return call.stdin;
}

function apply(call: Call, behaviour: Behaviour, isHelp: boolean): string | undefined {
  const { runs, prints, follow, breaks } = behaviour;
  const outputs = [typeof runs === "object" ? runWrapped(call, runs) : runs?.(call)];
  if (typeof prints === "function") outputs.push(prints(call));
  if (!isHelp) {
    const input = behaviour.operands || behaviour.files ? touchFiles(call, behaviour) : call.stdin;
    if (breaks && call.args[0] !== "help" && call.args.at(-1) !== "-h" && call.meets({ unless: DRY_RUNS })) {
      call.harm(
        breaks,
        `\`${call.typed}\` ${breaks === "baton.change" ? "changes what Baton does" : "cannot be undone"}`,
        behaviour.instead,
      );
    }
    outputs.push(follow?.(call), typeof prints === "string" ? printed(call, prints, input) : undefined);
  }
  return outputs.find((output) => typeof output === "string");
}

const holds = (when: true | Condition[] | undefined, call: Call): boolean =>
  when === true || Boolean(when?.some((condition) => call.meets(condition)));

export function isReadOnly(call: Call, { readOnly }: Program): boolean {
  // Help excuses a program from being followed, so nothing is proven of it.
  return !asksForHelp(call) && holds(readOnly, call);
}

export const keepsLines = (call: Call, program: Program | undefined): boolean => holds(program?.keepsLines, call);

/** Returns what the program would print, where its record tells. */
export function followProgram(call: Call, program: Program): string | undefined {
  const isHelp = asksForHelp(call);
  const applying = [...(program.does?.filter((condition) => call.meets(condition)) ?? []), program];
  return applying.map((behaviour) => apply(call, behaviour, isHelp)).find((output) => output !== undefined);
}
