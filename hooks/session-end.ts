#!/bin/sh
// 2>/dev/null; script=$0; [ -L "$0" ] && script=$(readlink -f -- "$0"); lib=${script%/*}/../lib; . "$lib/launch.sh"
import { runHook } from "../lib/contract/run.ts";
import { recordEnd } from "../lib/handoff/record.ts";
import { pruneDaily } from "../lib/retention/daily.ts";

runHook("SessionEnd", async (event, feature) => {
  await feature("handoff", (config, warn) => recordEnd(event, config, warn));
  await pruneDaily(event);
});
