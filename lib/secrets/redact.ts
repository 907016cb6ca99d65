import { findIdioms } from "./idioms.ts";
import { findKnownValues } from "./known-values.ts";
import { machineSecrets } from "./machine.ts";
import { findNamedValues } from "./named-values.ts";
import { replaceSpans } from "./spans.ts";
import { findKnownFormats, PRIVATE_KEY } from "./token-formats.ts";

export const REDACTED = "[redacted]";

export const withoutPrivateKeys = (text: string): string =>
  text.includes("PRIVATE KEY") ? text.replace(PRIVATE_KEY, REDACTED) : text;

/**
 * Replaces keys, tokens, private keys, passwords and this machine's own secrets.
 * Redact before shortening a text: half a key is not recognised.
 */
export function redact(text: string): string {
  if (!text) return text;
  const certain = [...findKnownValues(text, machineSecrets()), ...findKnownFormats(text)];
  return replaceSpans(text, [...certain, ...findNamedValues(text), ...findIdioms(text)], () => REDACTED);
}
