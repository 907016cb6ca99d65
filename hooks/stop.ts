#!/bin/sh
// 2>/dev/null || set +eu; baton_script=$0; [ -L "$0" ] && baton_script=$(readlink -f -- "$0"); baton_lib=${baton_script%/*}/../lib; command . "$baton_lib/launch.sh"; [ "$BATON_DISABLE" ]; exit
import { isOnAutopilot } from "../lib/autopilot/presence.ts";
import { combine } from "../lib/contract/answers.ts";
import { runHook } from "../lib/contract/run.ts";
import { gateOnTests } from "../lib/gate/gate.ts";
import { recordTurn } from "../lib/handoff/record.ts";
import { notifyTurnEnd } from "../lib/notify/notify.ts";
import { tellAtStop, watchOwnRun } from "../lib/undo/after-call.ts";

runHook("Stop", async (event, feature) => {
  const loss = await feature("undo", (config, warn) => tellAtStop(event, config, warn));
  const watchRun = await feature("undo", (config, warn) => watchOwnRun(event, config, warn));
  const gate = await feature("gate", (config) => gateOnTests(event, config, watchRun));
  const handoff = await feature("handoff", (config, warn) =>
    recordTurn(event, config, warn, { mayAskForNotes: !gate?.decision && !isOnAutopilot(config) }),
  );
  const goesOn = gate?.decision || handoff?.additionalContext;
  const notice = goesOn
    ? undefined
    : await feature("notify", (config) => notifyTurnEnd(event, config, gate?.systemMessage));
  return combine(handoff, loss, gate, notice);
});
