#!/bin/sh
// 2>/dev/null; script=$0; [ -L "$0" ] && script=$(readlink -f -- "$0"); lib=${script%/*}/../lib; . "$lib/launch.sh"
import { type Answer, combine } from "../lib/contract/answers.ts";
import { runHook } from "../lib/contract/run.ts";
import { editedFile } from "../lib/format/edited-file.ts";
import { formatFile } from "../lib/format/format.ts";
import { checkConfiguredRows } from "../lib/format/rows.ts";
import { lintScript } from "../lib/format/shellcheck.ts";

runHook("PostToolUse", async (event, feature) => {
  const file = await feature("format", () => editedFile(event));
  if (!file) return;
  await feature("format", ({ format }) => checkConfiguredRows(format.formatters));
  const formatted = await feature("format", ({ format }) => formatFile(file, format));
  // After the formatter, so that the line numbers are those of the file as it now is.
  const linted = await feature("format", ({ format }) => lintScript(file, format));
  return combine<Answer<"PostToolUse">>({ additionalContext: formatted }, { additionalContext: linted });
});
