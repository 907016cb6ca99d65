import { findProgram } from "../system/path-lookup.ts";
import { runtime } from "../system/runtime.ts";
import { escapeHtml } from "../text/markdown.ts";
import type { Notice } from "./notice.ts";

/** PowerShell takes curly quotes for quotes too, so the text travels as numbers. */
const inPowerShell = (text: string): string =>
  `[Text.Encoding]::UTF8.GetString([byte[]]@(${new TextEncoder().encode(text).join()}))`;

/** Windows shows a toast only for a registered application, which PowerShell is. */
const POWERSHELL_ID = String.raw`{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe`;

function toastScript({ title, body }: Notice): string {
  return [
    "$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]",
    "$xml = $manager::GetTemplateContent('ToastText02')",
    ...[title, body].map(
      (text, at) => `$xml.GetElementsByTagName('text').Item(${at}).InnerText = ${inPowerShell(text)}`,
    ),
    `$manager::CreateToastNotifier('${POWERSHELL_ID}').Show([Windows.UI.Notifications.ToastNotification]::new($xml))`,
  ].join("; ");
}

const APPLESCRIPT = ["on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run"];

/** Each program's arguments. */
export const NOTIFIERS = {
  osascript: ({ title, body }: Notice) => [...APPLESCRIPT.flatMap((line) => ["-e", line]), "--", title, body],
  "powershell.exe": (notice: Notice) => ["-NoProfile", "-NonInteractive", "-Command", toastScript(notice)],
  // It expands backslash escapes in the body, which the desktop then reads as markup.
  "notify-send": ({ title, body }: Notice) => [
    "--app-name=Claude Code",
    "--",
    title,
    escapeHtml(body).replaceAll("\\", "\\\\"),
  ],
};
export type Notifier = keyof typeof NOTIFIERS;

/** The first that is installed. WSL often has `notify-send` too, but nothing that would show its notices. */
export function desktopNotifier(): Notifier | undefined {
  // That desktop is not the one that the user sits at.
  if (runtime.env("SSH_CONNECTION") && !runtime.env("DISPLAY")) return undefined;
  return (Object.keys(NOTIFIERS) as Notifier[]).find((name) => findProgram(name, runtime.env("PATH")));
}
