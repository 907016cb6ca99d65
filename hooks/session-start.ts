#!/bin/sh
// 2>/dev/null; script=$0; [ -L "$0" ] && script=$(readlink -f -- "$0"); lib=${script%/*}/../lib; . "$lib/launch.sh"
import { CONTEXT_LIMIT } from "../lib/contract/answers.ts";
import { runHook } from "../lib/contract/run.ts";
import { restoreHandoff } from "../lib/handoff/start/restore.ts";

runHook("SessionStart", (event, feature) =>
  feature("handoff", (_config, warn) => restoreHandoff(event, CONTEXT_LIMIT, warn)),
);
