import { loadConfig } from "../config/load.ts";
import { isEnabled } from "../config/sections/features.ts";
import { deliver } from "../notify/deliver.ts";
import { routeFor, sequenceFor } from "../notify/dispatch.ts";
import { noticeOf } from "../notify/notice.ts";
import { clientNotifiesHere, SILENCE_CLIENT } from "../notify/terminal.ts";
import { runtime } from "../system/runtime.ts";
import { projectDir } from "../system/standard-folders.ts";
import { coloured } from "./colour.ts";
import { parse } from "./command.ts";
import { printProblem } from "./output.ts";

export const help = `Usage: baton notify --test

Sends a notice the way the hooks would from this terminal, and to notify.webhook if that is set.
Says which channels it used, and exits with 1 if one of them failed.`;

const FIRST_REQUEST = ' If it is not listed, run `display notification "test"` once in Script Editor.';

/** macOS drops a notice that is not permitted, and tells the sender nothing. */
const macosPermission = (sender: string, more = ""): string =>
  `If nothing appeared, allow notifications for ${sender} in System Settings > Notifications, and turn Focus off.${more}`;

export async function run(args: string[]): Promise<number> {
  if (!parse(args, { test: { type: "boolean" } }).values.test) throw new Error("Say what to do: baton notify --test.");
  const { config, problems } = await loadConfig(projectDir(runtime.cwd()));
  for (const problem of problems) printProblem(problem);
  if (!isEnabled("notify", config.features)) console.log("Notifications are turned off, so the hooks send none.");

  const notice = await noticeOf(runtime.cwd(), "This is a test notice from Baton");
  const route = routeFor(config.notify.channel, true);
  const sequence = sequenceFor(notice, route);
  if (sequence) {
    const channel = `terminal (${[route.dialect, route.bell && "bell"].filter(Boolean).join(", ")})`;
    console.log(
      runtime.isTerminal(1) ? `${sequence}${channel}: sent` : `${channel}: not sent, as this output is no terminal`,
    );
  }
  const deliveries = await deliver({ ...config.notify, notice, notifier: route.notifier });
  if (config.notify.channel !== "none" && !sequence && !route.notifier) {
    deliveries.push({ channel: "desktop", problem: "found no osascript, powershell.exe or notify-send to use" });
  }
  for (const { channel, problem } of deliveries)
    console.log(`${channel}: ${problem ? `${coloured("red", "failed")}: ${problem}` : coloured("green", "sent")}`);
  if (route.notifier === "osascript") console.log(macosPermission("Script Editor", FIRST_REQUEST));
  else if (route.dialect && runtime.platform === "darwin") console.log(macosPermission("your terminal"));
  if (!sequence && deliveries.length === 0) console.log('notify.channel is "none" and there is no notify.webhook.');
  if (deliveries.some(({ channel, problem }) => problem && channel.startsWith("desktop")))
    console.log("notify.channel in your baton.json chooses another channel.");
  if (clientNotifiesHere()) console.log(`Claude Code sends notices of its own in this terminal. ${SILENCE_CLIENT}`);
  return deliveries.some(({ problem }) => problem) ? 1 : 0;
}
