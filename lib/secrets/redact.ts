import { findIdioms } from "./idioms.ts";
import { findKnownValues } from "./known-values.ts";
import { machineSecrets } from "./machine.ts";
import { findNamedValues } from "./named-values.ts";
import { replaceSpans, type Span } from "./spans.ts";
import { findTokens } from "./token-formats.ts";

export const REDACTED = "[redacted]";

const ARMOUR = "[A-Z\\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----";
/** Up to its closing line or, when the key was cut short, for as long as the text looks like a key. */
const PRIVATE_KEY = String.raw`-----BEGIN${ARMOUR}(?:(?:[^-]|-(?!----)){0,20000}-----END${ARMOUR}|(?:(?:\s|\\[nr]){0,20}[A-Za-z\d+/=]{16,})*)`;

function findPrivateKeys(text: string): Span[] {
  if (!text.includes("PRIVATE KEY")) return [];
  const keys = text.matchAll(new RegExp(PRIVATE_KEY, "g"));
  return Array.from(keys, ({ index, 0: key }) => ({ start: index, end: index + key.length, name: "private key" }));
}

export const withoutPrivateKeys = (text: string): string => replaceSpans(text, findPrivateKeys(text), () => REDACTED);

/**
 * Replaces keys, tokens, private keys, passwords and this machine's own secrets.
 * Redact before shortening a text: half a key is not recognised.
 */
export function redact(text: string): string {
  if (!text) return text;
  const certain = [...findKnownValues(text, machineSecrets()), ...findPrivateKeys(text), ...findTokens(text)];
  return replaceSpans(text, [...certain, ...findNamedValues(text), ...findIdioms(text)], () => REDACTED);
}
