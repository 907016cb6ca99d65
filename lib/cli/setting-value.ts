import { redact } from "../secrets/redact.ts";

/** A setting's value as it may be printed. The output is pasted into reports, and a webhook's path is its password. */
export function withoutSecrets(value: unknown): unknown {
  const hide = (text: string) => redact(text.replace(/^(\s*https?:\/\/[^/?#]*)\S+\s*$/i, "$1/[redacted]"));
  return value && JSON.parse(JSON.stringify(value, (_key, part) => (typeof part === "string" ? hide(part) : part)));
}
