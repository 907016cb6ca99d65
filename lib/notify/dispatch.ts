import type { Config } from "../config/load.ts";
import type { CommonAnswer } from "../contract/answers.ts";
import { isUnattended } from "../contract/client.ts";
import { batonProgram } from "../system/baton-command.ts";
import { startDetached } from "../system/shell.ts";
import { desktopNotifier, type Notifier } from "./desktop.ts";
import type { Notice } from "./notice.ts";
import { BELL, DIALECTS, type Dialect, isInApp, isMultiplexed, terminalDialect } from "./terminal.ts";

type Settings = Config["notify"];

export interface Route {
  dialect?: Dialect;
  notifier?: Notifier;
  bell?: boolean;
}

/** The part of a notice's way that can be slow. */
export interface Parcel extends Pick<Settings, "webhook" | "webhookFormat"> {
  notice: Notice;
  notifier?: Notifier;
}

/** An environment variable, because other users can read arguments and a webhook's address is its password. */
export const PARCEL_VARIABLE = "BATON_NOTICE";

export function routeFor(channel: Settings["channel"], hasTerminal: boolean): Route {
  if (channel === "none") return {};
  // A terminal's channel in the user's config is meant for their terminals.
  if (isInApp()) return { notifier: desktopNotifier() };
  if (channel === "bell") return { bell: true };
  if (channel === "desktop") return { notifier: desktopNotifier() };
  if (channel !== "auto") return { dialect: channel };
  const dialect = hasTerminal ? terminalDialect() : undefined;
  if (dialect && !isMultiplexed()) return { dialect };
  const notifier = desktopNotifier();
  return notifier ? { notifier, bell: true } : { dialect, bell: true };
}

export const sequenceFor = (notice: Notice, { dialect, bell }: Route): string =>
  (dialect ? DIALECTS[dialect](notice) : "") + (bell ? BELL : "");

/** Returns at once: the client writes to the terminal, and a process of its own does the rest. */
export function dispatch(notice: Notice, { channel, webhook, webhookFormat }: Settings): CommonAnswer {
  const route = routeFor(channel, !isUnattended());
  if (route.notifier || webhook.trim()) {
    const parcel: Parcel = { notice, notifier: route.notifier, webhook, webhookFormat };
    startDetached([batonProgram(), "courier"], { [PARCEL_VARIABLE]: JSON.stringify(parcel) });
  }
  return { terminalSequence: sequenceFor(notice, route) };
}
