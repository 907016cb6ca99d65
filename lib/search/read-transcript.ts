// The passages of a transcript.

import { parseHandoffCommand } from "../handoff/notes/skill.ts";
import { shortText } from "../secrets/short-text.ts";
import { asString, type JsonObject } from "../text/json.ts";
import type { Entry, ToolCall } from "../transcript/entry.ts";
import { type Cursor, followTranscript, startOfTranscript } from "../transcript/follow.ts";
import { type Kind, type Passage, passageOf } from "./passage.ts";
import { learnSecretsOf } from "./secrets.ts";

export interface Reading {
  cursor: Cursor;
  passages: Passage[];
  /** Where the client was started. */
  folder?: string;
  branch?: string;
  /** The name that the user, or else the client, gave the conversation. */
  name?: string;
  clientsName?: string;
  /** When the latest prompt or reply was written. */
  activeAt?: string;
}

export const nothingRead = (): Reading => ({ cursor: startOfTranscript(), passages: [] });

/** A search would otherwise find the conversation in which it was typed. */
const OWN_SEARCH = /(?:\bbaton|\/lib\/cli\/main\.ts'?) search\b/;
const NAME_LENGTH = 200;

function saidInCall({ tool, input }: ToolCall, folder: string): [Kind, string] {
  if (tool === "ExitPlanMode") return ["plan", asString(input.plan)];
  const command = asString(input.command ?? input.url);
  if (command) return ["command", OWN_SEARCH.test(command) ? "" : command];
  const path = asString(input.file_path ?? input.notebook_path);
  return ["file", path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path];
}

function saidIn(entry: Entry, folder: string): [Kind, string] | undefined {
  switch (entry.kind) {
    case "request":
      return parseHandoffCommand(entry.text) || OWN_SEARCH.test(entry.text) ? undefined : ["user", entry.text];
    case "result":
      return ["user", entry.feedback];
    case "plan":
      return ["pasted", entry.text];
    case "reply":
    case "recap":
      return ["claude", entry.text];
    case "call":
      return saidInCall(entry, folder);
    default:
      return undefined;
  }
}

function noteFacts(reading: Reading, { cwd, gitBranch, customTitle, aiTitle }: JsonObject): void {
  if (!reading.folder && cwd) {
    reading.folder = asString(cwd);
    learnSecretsOf(reading.folder);
  }
  reading.branch = asString(gitBranch) || reading.branch;
  if (customTitle) reading.name = shortText(asString(customTitle), NAME_LENGTH);
  if (aiTitle) reading.clientsName = shortText(asString(aiTitle), NAME_LENGTH);
}

/** Adds the bytes that are new since `earlier`. A text that comes again, as a queued prompt does, is kept once. */
export function readTranscript(path: string, earlier: Reading): Reading {
  const reading = { ...earlier, passages: [...earlier.passages] };
  learnSecretsOf(reading.folder);
  const seen = new Set(reading.passages.map(([, text]) => text));
  let readUpTo = earlier.cursor.offset;
  const forget = () => {
    [reading.passages, readUpTo] = [[], 0];
    seen.clear();
  };
  const cursor = followTranscript(path, earlier.cursor, {
    read(entries, record, offset) {
      // The file was cut or replaced, and is being read from its start.
      if (offset < readUpTo) forget();
      if (record.isSidechain) return;
      noteFacts(reading, record);
      for (const entry of entries) {
        const said = saidIn(entry, reading.folder ?? "");
        if (!said?.[1]) continue;
        reading.activeAt = asString(record.timestamp) || reading.activeAt;
        if (seen.has(said[1])) continue;
        const passage = passageOf(...said);
        if (!seen.has(passage[1])) reading.passages.push(passage);
        seen.add(passage[1]);
      }
    },
    restart: forget,
    wantsResults: () => false,
  });
  if (cursor.offset < readUpTo) forget();
  return { ...reading, cursor };
}
