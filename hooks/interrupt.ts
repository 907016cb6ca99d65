#!/bin/sh
// 2>/dev/null || set +eu; baton_script=$0; [ -L "$0" ] && baton_script=$(readlink -f -- "$0"); baton_lib=${baton_script%/*}/../lib; command . "$baton_lib/launch.sh"; [ "$BATON_DISABLE" ]; exit
import { runHook } from "../lib/contract/run.ts";
import { finishInterrupted } from "../lib/undo/after-call.ts";

runHook("Interrupt", (event, feature) => feature("undo", (config, warn) => finishInterrupted(event, config, warn)));
