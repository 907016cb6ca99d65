#!/bin/sh
// 2>/dev/null || set +eu; baton_script=$0; [ -L "$0" ] && baton_script=$(readlink -f -- "$0"); baton_lib=${baton_script%/*}/../lib; command . "$baton_lib/launch.sh"; [ "$BATON_DISABLE" ]; exit
import { runHook } from "../lib/contract/run.ts";
import { recordEnd } from "../lib/handoff/end.ts";
import { pruneDaily } from "../lib/retention/daily.ts";

runHook("SessionEnd", async (event, feature) => {
  await feature("handoff", (config, warn) => recordEnd(event, config, warn));
  await pruneDaily(event);
});
