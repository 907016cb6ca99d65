#!/bin/sh
// 2>/dev/null || set +eu; baton_script=$0; [ -L "$0" ] && baton_script=$(readlink -f -- "$0"); baton_lib=${baton_script%/*}/../lib; command . "$baton_lib/launch.sh"; [ "$BATON_DISABLE" ]; exit
import { type Answer, combine } from "../lib/contract/answers.ts";
import { endCall } from "../lib/contract/pending.ts";
import { runHook } from "../lib/contract/run.ts";
import { formatAfterCall } from "../lib/format/around-calls.ts";
import { tellAfterCall } from "../lib/undo/after-call.ts";

runHook("PostToolUse", async (event, feature) => {
  // First, so that undo counts the formatting as part of the call, and not as a later edit.
  const formatted = await feature("format", (config, warn) => formatAfterCall(event, config, warn));
  const losses = await feature("undo", (config, warn) => tellAfterCall(event, config, warn));
  endCall(event);
  return combine<Answer<"PostToolUse">>(losses, { additionalContext: formatted });
});
