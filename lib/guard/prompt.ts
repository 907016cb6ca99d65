import type { Config } from "../config/load.ts";
import type { Answer } from "../contract/answers.ts";
import type { HookEvent } from "../contract/events.ts";
import { anyToken, mayHoldToken, PRIVATE_KEY, TOKEN_FORMATS } from "../secrets/patterns.ts";
import { redact } from "../secrets/redact.ts";
import { plainText } from "../text/plain.ts";

const SEND_ANYWAY = "baton:allow";
const MACHINE_MADE = /^\s*<(?:task-notification|teammate-message|system-reminder|local-command-|bash-)/;
/** Documentation's examples, test-mode keys, and the AWS ids that are not keys. */
const NOT_LIVE =
  /example|placeholder|your[_-]|dummy|redacted|abcdefgh|12345678|(.)\1{7}|^[sr]k_test_|^A(?:[GIN]PA|IDA|ROA|NVA)/i;

function isLiveToken(jwt: string): boolean {
  try {
    const { exp } = JSON.parse(atob((jwt.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/")));
    return typeof exp === "number" ? exp * 1000 > Date.now() : !jwt.includes(".eyJzdWIiOiIxMjM0NTY3ODkw");
  } catch {
    return false;
  }
}

/** A real key is random, so it has many different characters, and is not made of words. */
const looksLive = (token: string): boolean =>
  token.startsWith("eyJ")
    ? isLiveToken(token)
    : !NOT_LIVE.test(token) && new Set(token).size >= 10 && /[\dA-Z]/.test(token);

function credentialIn(prompt: string): string | undefined {
  const keys = prompt.includes("PRIVATE KEY") ? prompt.match(PRIVATE_KEY) : undefined;
  if (keys?.some((key) => /[A-Za-z\d+/]{40}/.test(key))) return "private key";
  const token = mayHoldToken(prompt) ? prompt.match(anyToken())?.find(looksLive) : undefined;
  return token && TOKEN_FORMATS.find(({ source }) => new RegExp(`^(?:${source})`).test(token))?.name;
}

/** Holds back a prompt that the user typed, if it has a live-looking credential in it. */
export async function screenPrompt(
  event: HookEvent<"UserPromptSubmit">,
  config: Config,
): Promise<Answer<"UserPromptSubmit"> | undefined> {
  const { prompt, source = "user", session_id: session, cwd } = event;
  const isFromPerson = (source === "user" || source === "sdk") && !MACHINE_MADE.test(prompt);
  if (!isFromPerson || config.guard.rules["prompt.credential"] === "off") return undefined;
  const kind = credentialIn(prompt);
  if (!kind || prompt.toLowerCase().includes(SEND_ANYWAY)) return undefined;
  const { appendLog } = await import("../log.ts");
  const { RULES } = await import("./rules.ts");
  appendLog({ kind: "deny", session, cwd, tool: "prompt", call: `(${kind})`, rule: "prompt.credential" });
  const reason =
    `Baton (prompt.credential): this prompt was not sent, because it seems to hold a live credential (${kind}). ` +
    `${RULES["prompt.credential"].instead} To send it anyway, add ${SEND_ANYWAY} to it.\n\n${redact(plainText(prompt))}`;
  // The client keeps a held prompt out of its history, and its own echo would put the credential in the transcript.
  return { decision: "block", reason, suppressOriginalPrompt: true };
}
