#!/bin/sh
// 2>/dev/null; script=$0; [ -L "$0" ] && script=$(readlink -f -- "$0"); lib=${script%/*}/../lib; . "$lib/launch.sh"
import { runHook } from "../lib/contract/run.ts";
import { runHandoffCommand } from "../lib/handoff/notes/command.ts";

runHook("UserPromptExpansion", (event, feature) => feature("handoff", () => runHandoffCommand(event)));
