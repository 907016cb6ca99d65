#!/bin/sh
// 2>/dev/null; script=$0; [ -L "$0" ] && script=$(readlink -f -- "$0"); lib=${script%/*}/../lib; . "$lib/launch.sh"
import { runHook } from "../lib/contract/run.ts";
import { finishInterrupted } from "../lib/undo/after-call.ts";

runHook("Interrupt", (event, feature) => feature("undo", (config, warn) => finishInterrupted(event, config, warn)));
