import type { Redirection } from "../../deps/unbash.ts";
import { Call } from "../call.ts";
import { isFileEffect } from "../effects.ts";
import { FROM_GIT, UNKNOWN, untagged } from "../marks.ts";
import type { Shell } from "./shell-state.ts";
import { expandText, joinParts } from "./words.ts";

interface Output {
  call: Call;
  target: string;
  appends: boolean;
  isStdout: boolean;
}

/** Opens the files, and gives the input and the outputs that the command then has. */
function open(shell: Shell, redirects: readonly Redirection[], stdin: string): { input: string; outputs: Output[] } {
  let input = stdin;
  const outputs: Output[] = [];
  for (const redirect of redirects) {
    if (redirect.type === "HereDoc") {
      input = redirect.body.parts ? joinParts(shell, redirect.body.parts, false).join("\n") : redirect.body.text;
      continue;
    }
    const { operator, descriptor } = redirect;
    const targets = redirect.target ? expandText(shell, redirect.target) : [];
    if (operator === "<<<") {
      input = `${targets.join("\n")}\n`;
      continue;
    }
    const isStdout = descriptor?.type !== "FileDescriptor" || descriptor.value === 1;
    for (const typed of targets) {
      const isDescriptor = operator.endsWith("&") && /^(?:\d+-?|-)$/.test(typed);
      if (isDescriptor && !(isStdout && typed === "2")) continue;
      const target = isDescriptor ? "/dev/stderr" : typed;
      for (const call of shell.scope.get("PWD").map((cwd) => new Call(shell, [], "", cwd))) {
        if (operator.startsWith("<")) input = call.read(target);
        else outputs.push({ call, target, appends: operator.endsWith(">>"), isStdout });
      }
    }
  }
  return { input, outputs };
}

/** Runs `work` with its input and output redirected. */
export function redirected(
  shell: Shell,
  redirects: readonly Redirection[],
  stdin: string,
  work: (stdin: string) => string,
): string {
  if (redirects.length === 0) return work(stdin);
  const since = shell.effects.length;
  const { input, outputs } = open(shell, redirects, stdin);
  const output = work(input);
  if (outputs.length === 0) return output;

  const recent = shell.effects.slice(since);
  const wasRead = new Set(recent.filter(isFileEffect).flatMap(({ kind, path }) => (kind === "read" ? path : [])));
  const isText = outputs[0]?.call.isFedText(Math.min(since, shell.context.pipelineStart ?? since)) ?? false;
  const bringsNothing = untagged(output) === FROM_GIT || (isText && output.trim() === "");
  for (const { call, target, appends, isStdout } of outputs) {
    // In `sed … file > file`, the shell empties the file before the program reads it.
    const empties = wasRead.has(call.resolve(target)) || (isStdout && bringsNothing);
    const action = appends ? "append" : empties ? "truncate" : "overwrite";
    call.write(action, target, isStdout ? output : UNKNOWN, isStdout && isText);
  }
  return outputs.some(({ isStdout }) => isStdout) ? "" : output;
}
