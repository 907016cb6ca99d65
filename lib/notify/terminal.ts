import { runtime } from "../system/runtime.ts";
import type { Notice } from "./notice.ts";

export const BELL = "\x07";
const OSC = "\x1b]";
const END = "\x1b\\";

/** A semicolon would start the next field. */
const field = (text: string): string => text.replaceAll(";", ",");

/** Ghostty keeps this many bytes, even if that splits a character. */
const MOST_BYTES = { title: 63, body: 255 };

function within(text: string, bytes: number): string {
  const fitting = (room: number) => new TextEncoder().encodeInto(text, new Uint8Array(room)).read;
  return fitting(bytes) === text.length ? text : `${text.slice(0, fitting(bytes - 3))}…`;
}

export const DIALECTS = {
  osc9: ({ title, body }: Notice) => `${OSC}9;${field(`${title}: ${body}`)}${BELL}`,
  osc777: ({ title, body }: Notice) =>
    `${OSC}777;notify;${within(field(title), MOST_BYTES.title)};${within(field(body), MOST_BYTES.body)}${BELL}`,
  osc99({ title, body }: Notice) {
    // The id joins the two parts. A notice with an earlier one's id would replace it.
    const id = `baton-${Date.now()}`;
    return `${OSC}99;i=${id}:d=0:p=title;${title}${END}${OSC}99;i=${id}:d=1:p=body;${body}${END}`;
  },
};
export type Dialect = keyof typeof DIALECTS;

/**
 * `name` matches TERM, TERM_PROGRAM or LC_TERMINAL; SSH passes on the first, and usually the last.
 * `isClients` marks those in which Claude Code notifies by itself, which no hook can prevent.
 */
const TERMINALS: { name: RegExp; variable?: string; dialect: Dialect; isClients?: boolean }[] = [
  { name: /kitty/i, variable: "KITTY_WINDOW_ID", dialect: "osc99", isClients: true },
  { name: /ghostty/i, variable: "GHOSTTY_RESOURCES_DIR", dialect: "osc777", isClients: true },
  { name: /^iterm/i, variable: "ITERM_SESSION_ID", dialect: "osc9", isClients: true },
  { name: /^wezterm/i, variable: "WEZTERM_PANE", dialect: "osc9" },
  { name: /^(?:warp|foot)/i, dialect: "osc777" },
];

/** A multiplexer drops notifications unless it is set up to pass them on. */
export const isMultiplexed = (): boolean => ["TMUX", "STY", "ZELLIJ"].some((name) => runtime.env(name));

/** The desktop app and the VS Code extension have no terminal, but inherit the variables of one that started them. */
export const isInApp = (): boolean => /^claude-(?:desktop|vscode)/.test(runtime.env("CLAUDE_CODE_ENTRYPOINT") ?? "");

function currentTerminal(): (typeof TERMINALS)[number] | undefined {
  if (isInApp() || runtime.env("TERM_PROGRAM") === "vscode") return undefined;
  const named = (variable: string) => TERMINALS.find(({ name }) => name.test(runtime.env(variable) ?? ""));
  const certain = named("TERM") ?? named("TERM_PROGRAM");
  // An editor that was started from a terminal inherits that terminal's other variables.
  if (certain || (runtime.env("TERM_PROGRAM") ?? "tmux") !== "tmux") return certain;
  return named("LC_TERMINAL") ?? TERMINALS.find(({ variable }) => variable && runtime.env(variable));
}

export const terminalDialect = (): Dialect | undefined => currentTerminal()?.dialect;

export const clientNotifiesHere = (): boolean => Boolean(currentTerminal()?.isClients);

export const SILENCE_CLIENT =
  'To get only Baton\'s, put "preferredNotifChannel": "notifications_disabled" in your settings.json.';
