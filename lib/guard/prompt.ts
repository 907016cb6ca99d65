import type { Config } from "../config/load.ts";
import type { Answer } from "../contract/answers.ts";
import type { HookEvent } from "../contract/events.ts";
import { RULES, type RuleId } from "../rules/index.ts";
import { liveCredentialIn } from "../secrets/live-tokens.ts";
import { fileInfo } from "../system/read-files.ts";
import { projectDir } from "../system/standard-folders.ts";
import { ALLOW, consentIn, mentionsAllow } from "../text/consent.ts";
import { plainText } from "../text/plain.ts";
import { typedText } from "../transcript/user-text.ts";
import { callMeant, dropGrant, endOffer, grant, stoppedCalls } from "./allow-once.ts";

type Prompt = HookEvent<"UserPromptSubmit">;

interface Hold {
  rule: RuleId;
  /** For the log. */
  subject: string;
  why: string;
}

/** `@path` or `@"a path"`, at the start of a word. The client puts that file in the conversation. */
const MENTION = /(?<=^|[\s。、？！])@(?:"([^"\n]+)"|(\S+))/g;
const MOST_MENTIONS = 200;

function credentialHold({ prompt }: Prompt, { guard }: Config): Hold | undefined {
  const rule = "prompt.credential";
  const kind = guard.rules[rule] !== "off" && liveCredentialIn(prompt);
  return kind
    ? { rule, subject: `(${kind})`, why: `it seems to hold a live credential (${kind}). ${RULES[rule].instead}` }
    : undefined;
}

async function mentionHold(
  { prompt, cwd, transcript_path: transcript }: Prompt,
  { guard: settings }: Config,
): Promise<Hold | undefined> {
  // The client leaves out a range of lines, and the punctuation after a name.
  const names = [...prompt.matchAll(MENTION)].map(([, quoted, bare = ""]) =>
    (quoted ?? bare.replace(/\W+$/, "")).replace(/#.*/, ""),
  );
  if (names.length === 0) return undefined;
  const [{ absolute }, { judge }] = await Promise.all([import("./tools.ts"), import("./judge/index.ts")]);
  const paths = [...new Set(names)]
    .slice(0, MOST_MENTIONS)
    .map((name) => absolute(name, cwd))
    .filter((path) => fileInfo(path)?.isFile);
  const effects = paths.map((path) => ({ kind: "print" as const, origin: { kind: "file" as const, path } }));
  const [first] = await judge(effects, { cwd, project: projectDir(cwd), transcript, settings });
  if (!first) return undefined;
  const { printable } = await import("./objection.ts");
  return { rule: "secret.read", subject: "(@file)", why: `${printable(first.what)}. Name the file without the @.` };
}

function allowCall(
  { session_id: session, prompt_id: promptId }: Prompt,
  typed: string,
  choice: number | undefined,
): Answer<"UserPromptSubmit"> | undefined {
  const calls = stoppedCalls(session);
  const meant = callMeant(calls, typed, choice);
  if (!meant && calls.length > 0) {
    const list = calls.map(({ call }, at) => `\n${at + 1}. ${call}`).join("");
    return {
      systemMessage: `Baton: several calls were stopped, so none is allowed yet. Give its number, as in ${ALLOW} 1.${list}`,
    };
  }
  endOffer(session);
  if (!meant)
    return { systemMessage: `Baton: no stopped call is waiting. ${ALLOW} counts in the first prompt after one.` };
  grant(session, meant, promptId);
  return {
    systemMessage: `Baton: this call may run once, in spite of ${meant.rule}. ${meant.call}`,
    additionalContext: `This prompt allows a call that Baton stopped. It passes once, if it is made again unchanged. ${meant.call}`,
  };
}

/** Holds back a prompt that would bring a secret into the conversation, and takes `baton:allow` from any other. */
export async function screenPrompt(event: Prompt, config: Config): Promise<Answer<"UserPromptSubmit"> | undefined> {
  const { prompt, source = "user", session_id: session, cwd } = event;
  const typed = (source === "user" || source === "sdk") && !event.agent_id ? typedText(prompt) : "";
  if (!typed) return undefined;
  const consent = consentIn(typed);
  const hold = credentialHold(event, config) ?? (await mentionHold(event, config));
  // One `baton:allow` lets one thing pass.
  if (consent && !hold) return allowCall(event, typed, consent.choice);
  if (!hold && mentionsAllow(typed) && stoppedCalls(session).length > 0) {
    dropGrant(session);
    return {
      systemMessage: `Baton: that did not read as consent. To let the stopped call run, send ${ALLOW} by itself.`,
    };
  }
  endOffer(session);
  if (!hold) return undefined;

  const [{ appendLog }, { howToChange }, { redact }] = await Promise.all([
    import("../log.ts"),
    import("./objection.ts"),
    import("../secrets/redact.ts"),
  ]);
  appendLog({ kind: consent ? "allowed" : "deny", session, cwd, tool: "prompt", call: hold.subject, rule: hold.rule });
  if (consent) return undefined;
  const reach = hold.rule === "secret.read" ? " The same rule guards Claude's calls." : "";
  const reason =
    `Baton (${hold.rule}): this prompt was not sent, because ${hold.why} To send it anyway, add ${ALLOW} to it.${reach} ` +
    `${howToChange({ rule: hold.rule, verdict: "ask" })}\n\n${redact(plainText(prompt))}`;
  // The client keeps a held prompt out of its history, and its own echo would put the credential in the transcript.
  return { decision: "block", reason, suppressOriginalPrompt: true };
}
