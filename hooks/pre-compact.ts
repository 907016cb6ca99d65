#!/bin/sh
// 2>/dev/null; script=$0; [ -L "$0" ] && script=$(readlink -f -- "$0"); lib=${script%/*}/../lib; . "$lib/launch.sh"
import { runHook } from "../lib/contract/run.ts";
import { recordBeforeCompaction } from "../lib/handoff/record.ts";

runHook("PreCompact", (event, feature) => feature("handoff", (_config, warn) => recordBeforeCompaction(event, warn)));
