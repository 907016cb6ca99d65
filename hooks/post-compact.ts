#!/bin/sh
// 2>/dev/null; script=$0; [ -L "$0" ] && script=$(readlink -f -- "$0"); lib=${script%/*}/../lib; . "$lib/launch.sh"
import { runHook } from "../lib/contract/run.ts";
import { recordSummary } from "../lib/handoff/record.ts";

runHook("PostCompact", (event, feature) => feature("handoff", (_config, warn) => recordSummary(event, warn)));
