#!/bin/sh
// 2>/dev/null; baton_script=$0; [ -L "$0" ] && baton_script=$(readlink -f -- "$0"); baton_lib=${baton_script%/*}/../lib; command . "$baton_lib/launch.sh"; [ "$BATON_DISABLE" ]; exit
import { runHook } from "../lib/contract/run.ts";
import { guardToolCall } from "../lib/guard/check.ts";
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
  },
);
