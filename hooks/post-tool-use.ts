#!/bin/sh
// 2>/dev/null; script=$0; [ -L "$0" ] && script=$(readlink -f -- "$0"); lib=${script%/*}/../lib; . "$lib/launch.sh"
import { runHook } from "../lib/contract/run.ts";
import { afterEditTool } from "../lib/format/after-edit.ts";

runHook("PostToolUse", async (event, feature) => ({
  additionalContext: await feature("format", (config, warn) => afterEditTool(event, config, warn)),
}));
