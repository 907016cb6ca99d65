#!/bin/sh
// 2>/dev/null; script=$0; [ -L "$0" ] && script=$(readlink -f -- "$0"); lib=${script%/*}/../lib; . "$lib/launch.sh"
import { runHook } from "../lib/contract/run.ts";
import { expectNotes, recentHandoffs, runHandoffCommand } from "../lib/handoff/notes/command.ts";
import { pin, unpin } from "../lib/pins/command.ts";

runHook("UserPromptExpansion", (event, feature) =>
  feature("handoff", () =>
    runHandoffCommand(event, {
      notes: () => expectNotes(event),
      list: () => recentHandoffs(event),
      resume: async (target) => (await import("../lib/search/resume.ts")).resume(event, target),
      pin: async (text) => pin(event, text),
      unpin: async (which) => unpin(event, which),
    }),
  ),
);
