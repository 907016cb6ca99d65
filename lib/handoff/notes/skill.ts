// The /handoff command as the client sees it: its skills, its names and its arguments.
import { join } from "../../deps/path.ts";
import { exists, readText } from "../../system/read-files.ts";
import { batonDir, claudeDir } from "../../system/standard-folders.ts";
import { NOTES_REQUEST } from "./text.ts";

const SIGNATURE = "Written by baton install";

/** A skill only names the command. The hook does the work, so that Claude needs no tool and no permission. */
const skillNamed = (name: string, description: string): string => `---
name: ${name}
description: ${description}
argument-hint: "[focus] | resume [words or id] | list | pin [text] | unpin number"
disable-model-invocation: true
---
<!-- ${SIGNATURE}. -->
The user ran /${name} with these arguments: $ARGUMENTS

If Baton has added a handoff with this command ("resume"): say in a few lines where the work stands and what comes
next, then wait for the user. If the arguments start with "resume" and no handoff was added, say so.

If the arguments start with "pin" or "unpin", or are just "list": repeat in one line what Baton reported, and use no
tools. If Baton reported nothing, say that its hook did not run and that nothing has changed.

Otherwise: ${NOTES_REQUEST} Any arguments say what the notes should focus on.
`;

export const SKILL = skillNamed(
  "handoff",
  "Save notes for a fresh context, resume a past conversation, or pin a fact.",
);

/** `/baton` does the same, for whoever has a `/handoff` of their own. */
export const ALIAS_SKILL = skillNamed("baton", "Baton's /handoff under a second name.");

const skillPath = (folder: string, name: string): string => join(folder, "skills", name, "SKILL.md");
const hasBatonsSkill = (folder: string, name: string): boolean =>
  readText(skillPath(folder, name))?.includes(SIGNATURE) ?? false;

/** The file of a command in this Claude folder that is not Baton's. A skill hides a command of the same name. */
export function ownCommandIn(folder: string, name: string): string | undefined {
  if (hasBatonsSkill(folder, name)) return undefined;
  return [skillPath(folder, name), join(folder, "commands", `${name}.md`)].find(exists);
}

export const ownHandoffIn = (folder: string): string | undefined => ownCommandIn(folder, "handoff");

const claudeFolders = (project: string): string[] => [...new Set([claudeDir(), join(project, ".claude")])];

/** The files of each `/handoff` here that is the user's or the project's own. */
export const ownHandoffs = (project: string): string[] =>
  claudeFolders(project).flatMap((folder) => ownHandoffIn(folder) ?? []);

/** What to type in this project to reach Baton's command. */
export function handoffCommand(project: string): string {
  const folders = claudeFolders(project);
  const isInstalled = (name: string) => folders.some((folder) => hasBatonsSkill(folder, name));
  const isTaken = ownHandoffs(project).length > 0;
  if (isInstalled("handoff") && !isTaken) return "/handoff";
  if (isInstalled("baton")) return "/baton";
  if (exists(join(batonDir(), ".claude-plugin"))) return "/baton:handoff";
  return isTaken ? "/baton" : "/handoff";
}

/** Whether the command that the client is expanding is someone else's, under one of Baton's names. */
export function isSomeoneElses(name: string, source: string | undefined, project: string): boolean {
  if (source !== "userSettings" && source !== "projectSettings") return false;
  return ownCommandIn(source === "userSettings" ? claudeDir() : join(project, ".claude"), name) !== undefined;
}

export interface HandoffCommand {
  verb: "notes" | "resume" | "list" | "pin" | "unpin";
  /** What follows the verb. For notes, their focus. */
  rest: string;
}

/** Undefined for a request that is not this command, under any of its names. */
export function parseHandoffCommand(request: string): HandoffCommand | undefined {
  const args = request.startsWith("/") && /^\/(?:baton|(?:baton:)?handoff)(?:\s+|$)(.*)/s.exec(request)?.[1]?.trim();
  if (typeof args !== "string") return undefined;
  // "list the open bugs" is a focus for notes.
  const [, verb, rest = ""] = /^(resume|pin|unpin|list(?=$))(?:\s+|$)(.*)/is.exec(args) ?? [];
  return verb ? { verb: verb.toLowerCase() as HandoffCommand["verb"], rest } : { verb: "notes", rest: args };
}
