import { basename, resolve } from "../deps/path.ts";
import { exportToFile } from "../handoff/archive.ts";
import { findId } from "../handoff/catalog.ts";
import { handoffPath, readHandoff } from "../handoff/store/handoff-files.ts";
import { sessions } from "../handoff/store/session.ts";
import { learnIgnoredSecrets } from "../secrets/machine.ts";
import { realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { exportTranscript } from "../transcript/export.ts";
import { findTranscript } from "../transcript/locate.ts";
import { parse } from "./command.ts";
import { print } from "./output.ts";

export const help = `Usage: baton export [ID | --transcript FILE] [--output FILE]

Prints a whole conversation as redacted Markdown, with tool calls folded: the latest here, or the one with that
id prefix.

  --transcript FILE  Export any transcript
  -o, --output FILE  Write to a file that only you can read`;

async function transcriptOf(name: string | undefined): Promise<string> {
  if (name?.endsWith(".jsonl")) return resolve(name);
  const id = await findId(name, runtime.cwd());
  return findTranscript(sessions.read(id)?.transcript ?? readHandoff(handoffPath(id))?.header.transcript ?? id);
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(
    args,
    { transcript: { type: "string" }, output: { type: "string", short: "o" } },
    1,
  );
  if (values.transcript && positionals[0]) throw new Error("Give either an id or --transcript.");
  const transcript = values.transcript ? resolve(values.transcript) : await transcriptOf(positionals[0]);
  await learnIgnoredSecrets(sessions.read(basename(transcript, ".jsonl"))?.worktree);
  if (!values.output) return exportTranscript(transcript, print);
  const output = resolve(values.output);
  if (realFolder(output) === realFolder(transcript)) throw new Error("--output would replace the transcript itself.");
  exportToFile(transcript, output);
}
