// Hooks that are registered, but that no event ever reaches.
import { HOOK_EVENTS } from "../contract/known-settings.ts";
import type { Entry } from "./entries.ts";
import { type Finding, fault } from "./finding.ts";

const TOOL_EVENTS = ["PreToolUse", "PostToolUse", "PostToolUseFailure", "PermissionRequest", "PermissionDenied"];
const TOOLS = `Agent AskUserQuestion Bash Edit EnterPlanMode EnterWorktree ExitPlanMode ExitWorktree Glob Grep Monitor
  MultiEdit NotebookEdit PowerShell Read Skill Task TaskCreate TaskUpdate TodoWrite WebFetch WebSearch Write`;

/** What a matcher is compared with. Other events ignore theirs, or compare it with names of the user's own. */
const MATCHED: Record<string, string> = {
  ...Object.fromEntries(TOOL_EVENTS.map((event) => [event, TOOLS])),
  SessionStart: "startup resume clear compact fork",
  SessionEnd: "clear resume logout prompt_input_exit other",
  PreCompact: "manual auto",
  PostCompact: "manual auto",
  Setup: "init maintenance",
  Notification: "permission_prompt idle_prompt auth_success elicitation_dialog",
};

/** The client takes these as a list of exact names, and anything else as a regular expression. */
const NAME_LIST = /^[\w\s|,-]*$/;

/** Undefined where it is not valid. */
function patternOf(matcher: string, flags = ""): RegExp | undefined {
  const names = matcher.split(/[|,]/).map((name) => name.trim());
  try {
    return new RegExp(NAME_LIST.test(matcher) ? `^(?:${names.join("|")})$` : matcher, flags);
  } catch {
    return undefined;
  }
}

function* checkMatcher({ source, event, matcher, keys }: Entry): Generator<Finding> {
  const known = MATCHED[event]?.split(/\s+/);
  if (!known || matcher === "" || matcher === "*") return;
  const where = () => source.file.locate([...keys.slice(0, 3), "matcher"]);
  const tool = /^(\w+)\([^|]*\)$/.exec(matcher)?.[1];
  if (tool && known.includes(tool)) {
    const fix = `Use "matcher": "${tool}", and put "if": ${JSON.stringify(matcher)} on the hook.`;
    return yield fault("bad-matcher", where(), "A matcher sees only the tool's name, not its arguments.", fix);
  }
  const prefix = matcher.match(/\bmcp__/gi)?.find((typed) => typed !== "mcp__");
  if (prefix && TOOL_EVENTS.includes(event)) {
    yield fault("matcher-case", where(), `"${prefix}" matches no tool, because letter case counts.`, 'Write "mcp__".');
  }
  if (/^mcp__(?:(?!__)[\w-])+$/.test(matcher) && TOOL_EVENTS.includes(event)) {
    yield fault(
      "bad-matcher",
      where(),
      `"${matcher}" names a server, and matches none of its tools.`,
      `Write "${matcher}__.*".`,
    );
  }
  const [exact, anyCase] = [patternOf(matcher), patternOf(matcher, "i")];
  if (!exact || !anyCase) {
    const fix = 'Separate names with "|", and write ".*" for any text.';
    return yield fault("bad-matcher", where(), `The matcher "${matcher}" is not a valid regular expression.`, fix);
  }
  const words: string[] = matcher.toLowerCase().match(/\w+/g) ?? [];
  const missed = known.filter((name) => words.includes(name.toLowerCase()) && anyCase.test(name) && !exact.test(name));
  if (missed.length === 0) return;
  const problem = `The matcher "${matcher}" does not match ${missed.join(" or ")}, because letter case counts.`;
  yield fault("matcher-case", where(), problem, `Write ${missed.map((name) => `"${name}"`).join(" and ")}.`);
}

export function* checkReach(entry: Entry): Generator<Finding> {
  const { source, event, hook, keys } = entry;
  if (!HOOK_EVENTS.includes(event)) return;
  yield* checkMatcher(entry);
  if (hook.if && !TOOL_EVENTS.includes(event) && event !== "PreSkillShellCommand") {
    const problem = `"if" works only on tool events. A ${event} hook that has one never runs.`;
    yield fault("if-ignored", source.file.locate([...keys, "if"]), problem, 'Remove "if", and test in the script.');
  }
}
