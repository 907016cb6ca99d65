import { NOTES_REQUEST } from "./text.ts";

/** The skill only names the command. The hook does the work, so that Claude needs no tool and no permission. */
export const SKILL = `---
name: handoff
description: Save handoff notes for a fresh context now, or load a handoff with "resume".
argument-hint: "[focus] | resume [id or file]"
disable-model-invocation: true
---
<!-- Written by baton install. -->
The user ran /handoff with these arguments: $ARGUMENTS

If the arguments start with "resume": Baton has added that handoff to this conversation. Say in a few lines where the
work stands and what comes next, then wait for the user. If no handoff was added, say so.

Otherwise: ${NOTES_REQUEST} Any arguments say what the notes should focus on.
`;
