#!/bin/sh
// 2>/dev/null; script=$0; [ -L "$0" ] && script=$(readlink -f -- "$0"); lib=${script%/*}/..; . "$lib/launch.sh"
// Delivers one notice after the hook has ended, so that Claude never waits for a notifier or a webhook.
import { appendLog } from "../log.ts";
import { runtime } from "../system/runtime.ts";
import { deliver } from "./deliver.ts";
import { PARCEL_VARIABLE } from "./dispatch.ts";

for (const { channel, problem } of await deliver(JSON.parse(runtime.env(PARCEL_VARIABLE) ?? ""))) {
  if (problem) appendLog({ kind: "error", event: "Notification", message: `notify: ${channel}: ${problem}` });
}
runtime.exit(0);
