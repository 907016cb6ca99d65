// The record that holds all that Baton knows of one program. The records are in programs/.
import type { RuleId } from "../rules/index.ts";
import type { Call } from "./call.ts";
import type { FileAction } from "./effects.ts";
import type { Condition } from "./phrases.ts";

/** Records effects on `call`, and returns what the program would print, where that is known. */
// biome-ignore lint/suspicious/noConfusingVoidType: most programs print nothing of interest
export type Follow = (call: Call) => string | undefined | void;

export type Output =
  /** Some lines of its files, or else of its input, unchanged. */
  | "lines"
  /** Its files, or else its input, in another form. */
  | "reworked"
  /** Something that gives nothing away of what it reads, such as a count. */
  | "summary"
  | "nothing"
  | "download"
  | "credential";

/** How a program is given the command that it runs. Lists of options have spaces between their members. */
export interface Wrapper {
  /** Its own options that take a value. */
  valued?: string;
  /** The subcommands after which the command comes. The first that fits counts, and "" always fits. */
  after?: string[];
  /** How many operands of its own come before the command. */
  skip?: number;
  /** Options whose value is shell code. */
  code?: string;
  /** Options whose value is the working directory. */
  folder?: string;
  /** Options whose value is a file of variables for the command, and the file that is loaded without any. */
  loads?: string;
  loadsByDefault?: string;
  /** Options with which it runs nothing. */
  inert?: string;
  /** It joins the command's words and gives them to a shell. */
  joins?: boolean;
  /** The command runs on another machine or in a container. */
  isRemote?: boolean;
  /** The word may also name a script of the package, as in `pnpm test`. */
  mayBeScript?: boolean;
  /** Without a command, it starts a shell that reads its input. */
  startsShell?: boolean;
}

export interface Behaviour {
  /** The options that take a value. */
  valued?: string;
  /** What it does to the files that its operands name, leaving out the first `skip`. */
  operands?: FileAction;
  skip?: number;
  recursive?: boolean;
  /** What it does to the file that an option names, as in `{ "-o --output": "overwrite" }`. */
  files?: Record<string, FileAction>;
  prints?: Output | Follow;
  /** The rule that it breaks, whatever state this machine is in. A dry run breaks none. */
  breaks?: RuleId;
  /** Advice that fits better than the rule's own. */
  instead?: string;
  /** Code, for what the fields above cannot say. */
  follow?: Follow;
  /** The command that it runs. A `--help` may belong to that command, so it excuses the program from neither. */
  runs?: Wrapper | Follow;
}

export interface Program extends Behaviour {
  names: string[];
  /** Each of these applies too, when its condition is met. */
  does?: (Condition & Behaviour)[];
  /** When it changes no file, but for those that this record names. */
  readOnly?: true | Condition[];
  /** What it starts goes on without it. */
  detaches?: true;
  /** What it prints is only its arguments or its input, reworked. */
  isTextTool?: true;
  /** When each line that it passes on stays whole and as it was, so that masking still knows a value in it. */
  keepsLines?: true | Condition[];
  /** Examples, which the tests judge in a project with uncommitted work: each with the rule that stops it. */
  stops?: Record<string, RuleId>;
  passes?: string[];
}
