import type { Config } from "../config/load.ts";
import { escapeHtml } from "../text/markdown.ts";
import type { Notice } from "./notice.ts";

type Format = Config["notify"]["webhookFormat"];

interface Service {
  /** Matches the host and path. */
  address: RegExp;
  message(notice: Notice): { type: string; body: string; query?: Record<string, string> };
}

const json = (value: object) => ({ type: "application/json", body: JSON.stringify(value) });
const escapeMarkdown = (text: string): string => text.replace(/[\\*_~`|<>[\]#]|^-/g, "\\$&");
/** Slack ignores these as plain words, but the services that copy its format do not. */
const breakMentions = (text: string): string => text.replace(/@(?=(?:all|channel|everyone|here)\b)/gi, "@\u200b");
const DISCORD_SUPPRESS_EMBEDS = 4;

const SERVICES: Record<Exclude<Format, "auto">, Service> = {
  slack: {
    address: /^hooks\.slack(?:-gov)?\.com\/|\/services\/T\w+\/B\w+\//,
    message: ({ title, body }) =>
      json({
        text: escapeHtml(breakMentions(`${title}\n${body}`)),
        mrkdwn: false,
        unfurl_links: false,
        unfurl_media: false,
      }),
  },
  discord: {
    address: /\/api\/(?:v\d+\/)?webhooks\//,
    message: ({ title, body }) => ({
      // Without this, Discord also answers with success for a message that it did not save.
      query: { wait: "true" },
      ...json({
        content: `**${escapeMarkdown(title)}**\n${escapeMarkdown(body)}`,
        allowed_mentions: { parse: [] },
        flags: DISCORD_SUPPRESS_EMBEDS,
      }),
    }),
  },
  // People host ntfy under any name.
  ntfy: { address: /^/, message: ({ title, body }) => ({ type: "text/plain; charset=utf-8", body, query: { title } }) },
};

/** A header holds only Latin-1, and the runtimes differ on credentials in an address. */
function basicAuthorization({ username, password }: URL): string {
  const bytes = new TextEncoder().encode(decodeURIComponent(`${username}:${password}`));
  return `Basic ${btoa(String.fromCharCode(...bytes))}`;
}

/** Throws with a message that leaves out the address. */
export async function postNotice(notice: Notice, address: string, format: Format, timeoutMs: number): Promise<void> {
  const url = URL.parse(address.trim());
  if (!url) throw new Error("notify.webhook is not a valid address");
  // Discord takes Slack's format under this ending, but would then render the text as Markdown.
  if (format === "auto") url.pathname = url.pathname.replace(/(\/api\/(?:v\d+\/)?webhooks\/\d+\/[^/]+)\/slack$/, "$1");
  const guessed = Object.values(SERVICES).find((service) => service.address.test(url.host + url.pathname));
  const {
    type,
    body,
    query = {},
  } = (format === "auto" ? (guessed ?? SERVICES.ntfy) : SERVICES[format]).message(notice);
  const headers: Record<string, string> = { "content-type": type };
  if (url.username || url.password) headers.authorization = basicAuthorization(url);
  [url.username, url.password] = ["", ""];
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);

  const signal = AbortSignal.timeout(timeoutMs);
  const response = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" }).catch(() => {
    throw new Error(`${url.host} ${signal.aborted ? "did not answer in time" : "could not be reached"}`);
  });
  if (!response.ok) throw new Error(`${url.host} answered with status ${response.status}`);
}
