// Delivers one notice after the hook has ended, so that Claude never waits for a notifier or a webhook.
import { appendLog } from "../log.ts";
import { deliver } from "../notify/deliver.ts";
import { PARCEL_VARIABLE } from "../notify/dispatch.ts";
import { runtime } from "../system/runtime.ts";

export const help = "Baton's hooks start this themselves. `baton notify --test` tries the notifications.";

export async function run(): Promise<void> {
  for (const { channel, problem } of await deliver(JSON.parse(runtime.env(PARCEL_VARIABLE) ?? ""))) {
    if (problem) appendLog({ kind: "error", event: "Notification", message: `notify: ${channel}: ${problem}` });
  }
}
