#!/bin/sh
// 2>/dev/null; script=$0; [ -L "$0" ] && script=$(readlink -f -- "$0"); lib=${script%/*}/../lib; . "$lib/launch.sh"
import { isOnAutopilot } from "../lib/autopilot/presence.ts";
import { combine } from "../lib/contract/answers.ts";
import { runHook } from "../lib/contract/run.ts";
import { gateOnTests } from "../lib/gate/gate.ts";
import { askForNotes } from "../lib/handoff/notes/ask.ts";
import { recordTurn } from "../lib/handoff/record.ts";
import { notifyTurnEnd } from "../lib/notify/notify.ts";

runHook("Stop", async (event, feature) => {
  const turn = await feature("handoff", (_config, warn) => recordTurn(event, warn));
  const gate = await feature("gate", (config) => gateOnTests(event, config));
  if (gate?.decision) return combine(turn?.answer, gate);
  const request =
    turn &&
    (await feature("handoff", (config) => (isOnAutopilot(config) ? undefined : askForNotes(event, turn, config))));
  if (request) return combine(turn?.answer, gate, request);
  const notice = await feature("notify", (config) => notifyTurnEnd(event, config, gate?.systemMessage));
  return combine(turn?.answer, gate, notice);
});
