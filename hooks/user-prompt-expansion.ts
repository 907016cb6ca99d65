#!/bin/sh
// 2>/dev/null || set +eu; baton_script=$0; [ -L "$0" ] && baton_script=$(readlink -f -- "$0"); baton_lib=${baton_script%/*}/../lib; command . "$baton_lib/launch.sh"; [ "$BATON_DISABLE" ]; exit
import { runHook } from "../lib/contract/run.ts";
import { expectNotes, recentHandoffs, runHandoffCommand } from "../lib/handoff/notes/command.ts";
import { pin, unpin } from "../lib/pins/command.ts";
import { remindOfLosses } from "../lib/undo/reminder.ts";

runHook("UserPromptExpansion", (event, feature) =>
  feature("handoff", () =>
    runHandoffCommand(event, {
      notes: () => expectNotes(event),
      list: () => recentHandoffs(event),
      async resume(target) {
        const losses = await feature("undo", (config, warn) => remindOfLosses(event, config, warn));
        return (await import("../lib/search/resume.ts")).resume(event, target, losses);
      },
      pin: (text) => pin(event, text),
      unpin: async (which) => unpin(event, which),
    }),
  ),
);
