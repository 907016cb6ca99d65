#!/bin/sh
// 2>/dev/null || set +eu; baton_script=$0; [ -L "$0" ] && baton_script=$(readlink -f -- "$0"); baton_lib=${baton_script%/*}/../lib; command . "$baton_lib/launch.sh"; [ "$BATON_DISABLE" ]; exit
import { type Answer, combine } from "../lib/contract/answers.ts";
import { runHook } from "../lib/contract/run.ts";
import { afterBash } from "../lib/format/around-calls.ts";
import { tellAfterCalls } from "../lib/undo/after-call.ts";

runHook("PostToolBatch", async (event, feature) => {
  // First, so that undo counts the formatting as part of the command, and not as a later edit.
  const formatted = await feature("format", (config, warn) => afterBash(event, config, warn));
  const losses = await feature("undo", (config, warn) => tellAfterCalls(event, config, warn));
  return combine<Answer<"PostToolBatch">>(losses, { additionalContext: formatted });
});
