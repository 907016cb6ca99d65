#!/bin/sh
// 2>/dev/null; script=$0; [ -L "$0" ] && script=$(readlink -f -- "$0"); lib=${script%/*}/../lib; . "$lib/launch.sh"
import { combine } from "../lib/contract/answers.ts";
import { runHook } from "../lib/contract/run.ts";
import { askForNotes } from "../lib/handoff/notes/ask.ts";
import { recordTurn } from "../lib/handoff/record.ts";

runHook("Stop", async (event, feature) => {
  const turn = await feature("handoff", (_config, warn) => recordTurn(event, warn));
  const request = turn && (await feature("handoff", (config) => askForNotes(event, turn, config)));
  return combine(turn?.answer, request);
});
