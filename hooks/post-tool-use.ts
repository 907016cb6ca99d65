#!/bin/sh
// 2>/dev/null || set +eu; baton_script=$0; [ -L "$0" ] && baton_script=$(readlink -f -- "$0"); baton_lib=${baton_script%/*}/../lib; command . "$baton_lib/launch.sh"; [ "$BATON_DISABLE" ]; exit
import { endEdit } from "../lib/contract/pending.ts";
import { runHook } from "../lib/contract/run.ts";
import { afterEditTool } from "../lib/format/after-edit.ts";
import { noteAfterEdit } from "../lib/undo/after-call.ts";

runHook("PostToolUse", async (event, feature) => {
  const additionalContext = await feature("format", (config, warn) => afterEditTool(event, config, warn));
  await feature("undo", () => noteAfterEdit(event));
  endEdit(event);
  return { additionalContext };
});
