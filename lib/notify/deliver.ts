import { shortText } from "../secrets/short-text.ts";
import { messageOf } from "../system/errors.ts";
import { runtime } from "../system/runtime.ts";
import { NOTIFIERS, type Notifier } from "./desktop.ts";
import type { Parcel } from "./dispatch.ts";
import type { Notice } from "./notice.ts";
import { postNotice } from "./webhook.ts";

export interface Delivery {
  channel: string;
  /** Absent when it worked. */
  problem?: string;
}

const TIMEOUT_MS = 10_000;

async function showOnDesktop(notice: Notice, notifier: Notifier): Promise<void> {
  // Under this locale, `notify-send` reads its arguments as UTF-8 even where the client was started with none.
  const options = { timeoutMs: TIMEOUT_MS, env: { LC_ALL: "C.UTF-8" } };
  const { code, stderr } = await runtime.run([notifier, ...NOTIFIERS[notifier](notice)], options);
  if (code === undefined) throw new Error("it did not answer in time");
  if (code !== 0) throw new Error(shortText(stderr, 200) || `exit code ${code}`);
}

const outcomeOf = (channel: string, work: Promise<void>): Promise<Delivery> =>
  work.then(
    () => ({ channel }),
    (error) => ({ channel, problem: messageOf(error) }),
  );

export async function deliver({ notice, notifier, webhook, webhookFormat }: Parcel): Promise<Delivery[]> {
  const posted = webhook.trim() ? [outcomeOf("webhook", postNotice(notice, webhook, webhookFormat, TIMEOUT_MS))] : [];
  const shown = notifier ? [outcomeOf(`desktop (${notifier})`, showOnDesktop(notice, notifier))] : [];
  return Promise.all([...shown, ...posted]);
}
