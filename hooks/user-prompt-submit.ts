#!/bin/sh
// 2>/dev/null || set +eu; baton_script=$0; [ -L "$0" ] && baton_script=$(readlink -f -- "$0"); baton_lib=${baton_script%/*}/../lib; command . "$baton_lib/launch.sh"; [ "$BATON_DISABLE" ]; exit
import { combine } from "../lib/contract/answers.ts";
import { runHook } from "../lib/contract/run.ts";
import { armGate } from "../lib/gate/gate.ts";
import { screenPrompt } from "../lib/guard/prompt.ts";
import { warnIfUnmasked } from "../lib/mask/presence.ts";
import { noteRequest } from "../lib/notify/notify.ts";
import { tellAtPrompt } from "../lib/undo/after-call.ts";

runHook("UserPromptSubmit", async (event, feature) => {
  const screened = await feature("guard", (config) => screenPrompt(event, config));
  if (screened?.decision === "block") return screened;
  await feature("mask", (_config, warn) => warnIfUnmasked(event, warn));
  await feature("notify", () => noteRequest(event));
  await feature("gate", (config) => armGate(event, config));
  return combine(screened, await feature("undo", (config, warn) => tellAtPrompt(event, config, warn)));
});
