#!/bin/sh
// 2>/dev/null; script=$0; [ -L "$0" ] && script=$(readlink -f -- "$0"); lib=${script%/*}/../lib; . "$lib/launch.sh"
import { runHook } from "../lib/contract/run.ts";
import { notifyApiError } from "../lib/notify/notify.ts";

runHook("StopFailure", (event, feature) => feature("notify", (config) => notifyApiError(event, config)));
