import type { Config } from "../config/load.ts";
import { isEnabled } from "../config/sections/features.ts";
import { join } from "../deps/path.ts";
import { clientNotifiesHere, SILENCE_CLIENT } from "../notify/terminal.ts";
import { claudeDir } from "../system/standard-folders.ts";
import { type Finding, warning } from "./finding.ts";
import type { Install } from "./installs.ts";
import type { Source } from "./setup.ts";

const clientsChannel = (sources: Source[]): unknown =>
  sources.map(({ file }) => file.value.preferredNotifChannel).findLast((value) => value !== undefined) ?? "auto";

export function checkNotices(installs: Install[], sources: Source[], config: Config): Finding[] {
  const isOn = installs.some(({ features }) => features.includes("notify")) && isEnabled("notify", config.features);
  if (!isOn || config.notify.channel === "none" || !clientNotifiesHere() || clientsChannel(sources) !== "auto")
    return [];
  const problem = "In this terminal Claude Code sends notices of its own, so a request for permission gives two.";
  return [warning("double-notices", join(claudeDir(), "settings.json"), problem, SILENCE_CLIENT)];
}
