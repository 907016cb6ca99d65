#!/bin/sh
// 2>/dev/null; script=$0; [ -L "$0" ] && script=$(readlink -f -- "$0"); lib=${script%/*}/../lib; . "$lib/launch.sh"
import { runHook } from "../lib/contract/run.ts";
import { recordFailure } from "../lib/handoff/record.ts";
import { notifyApiError } from "../lib/notify/notify.ts";

runHook("StopFailure", async (event, feature) => {
  await feature("handoff", (_config, warn) => recordFailure(event, warn));
  return feature("notify", (config) => notifyApiError(event, config));
});
