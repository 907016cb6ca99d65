import { joinPostscripts } from "../contract/between-features.ts";
import { resolve } from "../deps/path.ts";
import { openHandoff } from "../handoff/catalog.ts";
import { handoffFromTranscript } from "../handoff/derive.ts";
import { redactedSections } from "../handoff/document/redaction.ts";
import { formatHandoff, renderSections } from "../handoff/document/write.ts";
import { injectedText } from "../handoff/inject.ts";
import type { Saved } from "../handoff/save.ts";
import { placeOf } from "../handoff/store/workplace.ts";
import { lookUpHint } from "../search/hint.ts";
import { runtime } from "../system/runtime.ts";
import { lossReminder } from "../undo/reminder.ts";
import { parse } from "./command.ts";
import { print, printJson } from "./output.ts";

export const help = `Usage: baton show [ID | FILE] [--injected] [--json]
       baton show --transcript FILE [--injected] [--json]

Prints a handoff: the latest here, or the one with that id prefix, or a handoff file.

  --injected         What the model would get after /clear
  --transcript FILE  Derive the handoff from any transcript, and store nothing
  --json             As JSON`;

export async function run(args: string[]): Promise<void> {
  const options = { injected: { type: "boolean" }, json: { type: "boolean" }, transcript: { type: "string" } } as const;
  const { values, positionals } = parse(args, options, 1);
  if (values.transcript && positionals[0]) throw new Error("Give either a handoff or --transcript.");
  const cwd = runtime.cwd();
  const { handoff, path }: Saved = values.transcript
    ? { handoff: await handoffFromTranscript(resolve(values.transcript)) }
    : await openHandoff(positionals[0], cwd);

  if (values.injected) {
    // A transcript from elsewhere has nothing to do with the folder that this is run in.
    const here = (values.transcript && handoff.header.worktree) || placeOf(cwd, cwd).worktree;
    const injected = await injectedText(handoff, {
      occasion: "clear",
      path,
      here,
      postscript: path ? joinPostscripts((ids) => lossReminder(here, ids), lookUpHint) : undefined,
    });
    return values.json ? printJson({ injected }) : print(`${injected}\n`);
  }
  const sections = redactedSections(handoff);
  return values.json
    ? printJson({ ...handoff.header, path, sections: renderSections(sections) })
    : print(formatHandoff({ ...handoff, sections }));
}
