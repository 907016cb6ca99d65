#!/bin/sh
// 2>/dev/null || set +eu; baton_script=$0; [ -L "$0" ] && baton_script=$(readlink -f -- "$0"); baton_lib=${baton_script%/*}/../lib; command . "$baton_lib/launch.sh"; case $BATON_DISABLE in *guard* | all | 1) exit 0 ;; esac; echo "Baton's launcher is damaged, so nothing guards this call. Install again, or set BATON_DISABLE=guard." >&2; [ "$CLAUDE_CODE_SESSION_ATTENDED" = 0 ] && exit 2; exit 1
import { runHook } from "../lib/contract/run.ts";
import { guardToolCall } from "../lib/guard/tool-call.ts";
import { saveBeforeCall } from "../lib/undo/before-call.ts";

// A skill's !`command` runs without any PreToolUse.
runHook(
  "PreSkillShellCommand",
  async (event, feature) => {
    const objection = await feature("guard", (config) => guardToolCall(event, config));
    if (objection?.permissionDecision !== "deny")
      await feature("undo", (config, warn) => saveBeforeCall(event, config, warn));
    return objection;
  },
  {
    failClosed: "The user can see why with `baton log`, and start Claude Code with BATON_DISABLE=guard.",
    lateCode: () => import("../lib/commands/line.ts"),
  },
);
