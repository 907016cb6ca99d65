#!/bin/sh
// 2>/dev/null || set +eu; baton_script=$0; [ -L "$0" ] && baton_script=$(readlink -f -- "$0"); baton_lib=${baton_script%/*}/../lib; command . "$baton_lib/launch.sh"; [ "$BATON_DISABLE" ]; exit
import { runHook } from "../lib/contract/run.ts";
import { recordFailure } from "../lib/handoff/record.ts";
import { notifyApiError } from "../lib/notify/notify.ts";

runHook("StopFailure", async (event, feature) => {
  await feature("handoff", (_config, warn) => recordFailure(event, warn));
  return feature("notify", (config) => notifyApiError(event, config));
});
