#!/bin/sh
// 2>/dev/null || set +eu; baton_script=$0; [ -L "$0" ] && baton_script=$(readlink -f -- "$0"); baton_lib=${baton_script%/*}/../lib; command . "$baton_lib/launch.sh"; case $BATON_DISABLE in *guard* | all | 1) exit 0 ;; esac; echo "Baton's launcher is damaged, so nothing guards this call. Install again, or set BATON_DISABLE=guard." >&2; [ "$CLAUDE_CODE_SESSION_ATTENDED" = 0 ] && exit 2; exit 1
import { strictest } from "../lib/contract/answers.ts";
import { planAfterEdit } from "../lib/contract/pending.ts";
import { runHook } from "../lib/contract/run.ts";
import { isEditTool } from "../lib/contract/tools.ts";
import { mayFormatEdit, prepareFiles } from "../lib/format/around-calls.ts";
import { askAboutUnsaved, guardToolCall } from "../lib/guard/tool-call.ts";
import { checkCallForSecrets } from "../lib/mask/check-call.ts";
import { followsEdit } from "../lib/undo/after-call.ts";
import { prepareToSave, saveBeforeCall } from "../lib/undo/before-call.ts";

runHook(
  "PreToolUse",
  async (event, feature) => {
    await feature("undo", () => prepareToSave(event));
    const objection = strictest(
      await feature("guard", (config) => guardToolCall(event, config)),
      await feature("mask", (_config, warn) => checkCallForSecrets(event, warn)),
    );
    if (objection?.permissionDecision === "deny") return objection;
    const staleEdit = await feature("format", (config, warn) => prepareFiles(event, config, warn));
    if (staleEdit) return staleEdit;
    const call = { ...event, isAsked: objection?.permissionDecision === "ask" };
    const unsaved = await feature("undo", (config, warn) => saveBeforeCall(call, config, warn));
    if (isEditTool(event.tool_name) && event.tool_input.file_path) {
      const forFormat = await feature("format", (config) => mayFormatEdit(event, config));
      planAfterEdit(event, Boolean(forFormat || (await feature("undo", () => followsEdit(event)))));
    }
    if (objection || !unsaved?.length) return objection;
    return feature("guard", (config) => askAboutUnsaved(event, config, unsaved));
  },
  {
    failClosed:
      "Try a simpler call. If every call is stopped, the user can see why with `baton log`, " +
      "and start Claude Code with BATON_DISABLE=guard.",
    lateCode: () => import("../lib/commands/line.ts"),
  },
);
