// Which lines of a secret file or of the environment would get through a search, and whether they give a secret away.
import type { Filter } from "../../commands/effects.ts";
import { secretsOfVariable } from "../../secrets/file-secrets.ts";
import { nameIsOneOf } from "../../text/path-lists.ts";

export interface Line {
  text: string;
  isSecret: boolean;
  /** Where the value starts. What comes before it is only a name. */
  valueAt: number;
  name?: string;
}

const LONGEST_LINE = 2000;
const PLAIN_VALUE = /^["']?(?:\d{1,5}|[a-z][a-z-]{0,14}\d?|\w+:\/\/localhost(?::\d+)?\/?)["']?\s*$/;
const TELLING_PIECE = 12;
const CLASSES: Record<string, string> = {
  alpha: "a-zA-Z",
  digit: "0-9",
  alnum: "a-zA-Z0-9",
  upper: "A-Z",
  lower: "a-z",
  space: "\\s",
  blank: " \\t",
};

export const isSecretName = nameIsOneOf(`
  *password *passwd *_pass *passphrase *secret *token *credentials *_pat *apikey *api_key *access_key *secret_key
  *private_key *master_key *signing_key *encryption_key *role_key *secret_key_base`);

/** More generous than masking, which must find a value again in any text. */
function isSecretVariable(name: string, value: string, isInSecretFile: boolean): boolean {
  if (isInSecretFile && /:\/\/[^/:@]*:[^/@]+@(?!localhost|127\.)/.test(value)) return true;
  const isFilled =
    value.length >= (isInSecretFile ? 1 : 6) && !/^(?:true|false|none|null|\d{1,6}|[~/].*)$/i.test(value);
  return (
    (isFilled && isSecretName(name) && !/publi(?:c|shable)/i.test(name)) ||
    secretsOfVariable(name, value, isInSecretFile).length > 0
  );
}

export function variableLine(name: string, value: string, isInSecretFile = false): Line {
  return {
    text: `${name}=${value}`,
    name,
    valueAt: name.length + 1,
    isSecret: isSecretVariable(name, value, isInSecretFile),
  };
}

/** In a file of variables, each is judged by itself. In any other, every line counts but for its frame. */
export function linesOf(content: string): Line[] {
  return content.split(/\r?\n/).map((whole) => {
    const text = whole.slice(0, LONGEST_LINE);
    const [lead, name] = /^[\s#]*(?:export\s+)?"?([A-Za-z_][\w.-]*)"?\s*(?:=(?!=?$)|: )\s*/.exec(text) ?? [];
    if (lead && name) {
      const value = text
        .slice(lead.length)
        .trim()
        .replace(/^["']|["'],?$/g, "");
      return {
        text,
        name,
        valueAt: lead.length,
        isSecret: isSecretVariable(name, value, true) || (/^[\w+/=-]{32,}$/.test(value) && /\d/.test(value)),
      };
    }
    return {
      text,
      valueAt: 0,
      isSecret: /\w/.test(text) && !/^\s*(?:#|;|\[|-----|(?:export\s+)?"?[\w.-]{1,30}"?\s*[=:]\s*$)/.test(text),
    };
  });
}

function sourceOf(pattern: string, syntax: Filter["syntax"]): string {
  if (syntax === "fixed") return pattern.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  // In a basic expression these signs count only after a backslash.
  const extended =
    syntax === "basic"
      ? pattern.replace(/\\.|[+?(){}|]/g, (sign) =>
          sign.length === 1 ? `\\${sign}` : "+?(){}|".includes(sign[1] ?? "") ? sign.slice(1) : sign,
        )
      : pattern;
  return extended
    .replace(/\[:(\w+):\]/g, (_, name: string) => CLASSES[name] ?? "\\S")
    .replace(/\\[<>]/g, "\\b")
    .replace("(?i)", "");
}

/** Undefined for a pattern that cannot be followed here, or could take very long. It is then taken to match. */
function compile({ patterns, syntax, ignoresCase, wholeWords }: Filter): RegExp | undefined {
  const source = patterns
    .flatMap((pattern) => pattern.split("\n"))
    .map((pattern) => `(?:${sourceOf(pattern, syntax)})`)
    .join("|");
  const isSlow = /\)[*+{]/.test(source) || source.split("|").some((choice) => choice.split(/[*+]/).length > 4);
  if (isSlow || source.includes("\\K")) return undefined;
  try {
    return new RegExp(
      wholeWords ? `\\b(?:${source})\\b` : source,
      ignoresCase || patterns.join().includes("(?i)") ? "gi" : "g",
    );
  } catch {
    return undefined;
  }
}

/** A line stays secret for as long as a telling piece of its secret is left in it. */
function replaced(line: Line, pattern: RegExp, { replacement = "", replacesAll }: Filter): Line {
  const template = replacement.replaceAll("$", "$$$$").replace(/\\(\d)|&/g, (_, group?: string) => `$${group ?? "&"}`);
  const text = line.text.replace(
    replacesAll ? pattern : new RegExp(pattern.source, pattern.flags.replace("g", "")),
    template,
  );
  const value = line.text.slice(line.valueAt);
  const secret = secretsOfVariable(line.name ?? "", value, true)[0]?.value ?? value;
  const pieces = Array.from({ length: Math.max(1, secret.length - TELLING_PIECE + 1) }, (_, at) =>
    secret.slice(at, at + TELLING_PIECE),
  );
  return { ...line, text, isSecret: line.isSecret && pieces.some((piece) => text.includes(piece)) };
}

function through(lines: Line[], filter: Filter): Line[] {
  const pattern = compile(filter);
  if (!pattern) return lines;
  if (filter.replacement !== undefined) return lines.map((line) => replaced(line, pattern, filter));
  if (filter.onlyMatching && !filter.inverts) {
    return lines.flatMap((line) =>
      [...line.text.matchAll(pattern)].map(({ 0: text, index }) => ({
        text,
        valueAt: 0,
        isSecret: line.isSecret && text !== "" && index + text.length > line.valueAt,
      })),
    );
  }
  const hits = lines.map(({ text }) => text.search(pattern) >= 0 !== Boolean(filter.inverts));
  const around = Math.min(filter.context ?? 0, 1000);
  return lines.filter((_, at) => hits.slice(Math.max(0, at - around), at + around + 1).includes(true));
}

export const textAfter = (text: string, filter: Filter): string =>
  through(linesOf(text), filter)
    .map((line) => line.text)
    .join("\n");

/** The lines that pass every filter. A recursive search puts `prefix` before those that it finds. */
function linesAfter(lines: Line[], [first, ...rest]: Filter[] = [], prefix = ""): Line[] {
  const found = (first ? through(lines, first) : lines).map((line) => ({
    ...line,
    text: prefix + line.text,
    valueAt: prefix.length + line.valueAt,
  }));
  return rest.reduce(through, found);
}

export const secretLinesAfter = (lines: Line[], filters?: Filter[], prefix?: string): Line[] =>
  linesAfter(lines, filters, prefix).filter(({ isSecret }) => isSecret);

/** Whether the filters pick some lines of a secret file, and each is beyond doubt a setting, as `PORT=3000` is. */
export function picksOnlySettings(text: string, filters: Filter[]): boolean {
  const picked = linesAfter(linesOf(text), filters).filter((line) => line.text.trim());
  const isSetting = ({ name, isSecret, text: line, valueAt }: Line) =>
    name &&
    !isSecret &&
    !/key|pass|pw|pin|secret|token|auth|salt|cred/i.test(name) &&
    PLAIN_VALUE.test(line.slice(valueAt));
  return picked.length > 0 && picked.every(isSetting);
}
