// The secrets in a variable or in a file of settings. They are then recognised anywhere, so they must be distinctive.
import { wordSet } from "../text/words.ts";
import { findIdioms } from "./idioms.ts";
import { isSecretValue } from "./judge-value.ts";
import { findLiveTokens } from "./live-tokens.ts";
import { findNamedValues } from "./named-values.ts";
import { looksGenerated } from "./randomness.ts";
import { isDotenv } from "./secret-file-names.ts";
import { joinOverlaps } from "./spans.ts";
import { isLocation, isStandIn, looksChosen } from "./value-looks.ts";
import { certaintyOf, isPublicName } from "./variable-names.ts";
import { wordsOf } from "./words.ts";

export interface Secret {
  name: string;
  value: string;
}

const SHORTEST = 8;
const STOCK_WORDS = wordSet(`
  password passwd pass secret key token api jwt auth access admin root user guest test testing dev development local
  localhost prod production staging default demo sample fake mock my the super very app db database postgres postgresql
  mysql mariadb mongo redis rabbitmq minio minioadmin elastic keycloak docker qwerty letmein welcome abc foo bar sk not a
  mypassword mysecret mysecretpassword supersecret rootpassword testpassword devpassword secretkey`);
const COUNTING = "01234567890";

/** `postgres`, `password123` and `dev-secret-key` stand in every other project's source and documentation. */
function isCommon(value: string): boolean {
  if (new Set(value).size < 5 || /^p[a@]ssw[o0]rd\d{0,3}!?$/i.test(value)) return true;
  if (/^\d+$/.test(value)) return /^(?:19|20)\d{6}$/.test(value) || COUNTING.includes(value);
  const isStock = (word: string) => STOCK_WORDS.has(word) || COUNTING.includes(word);
  if (/^[\w!. -]+$/.test(value) && value.length < 24 && wordsOf(value).every(isStock)) return true;
  const words = /^[a-z2]+(?:[_-][a-z2]+)+$/.test(value) ? value.split(/[_-]/) : [];
  if (words.some((word) => /^(?:test|testing|e2e|ci|dev|development|local|insecure)$/.test(word))) return true;
  return value.length < 16 && !looksChosen(value) && !looksGenerated(value);
}

const isDistinctive = ({ value }: Secret): boolean => value.length >= SHORTEST && !isCommon(value);

function decoded(value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    return value;
  }
}

/** Those that stand inside a text, such as the password of a URL. */
function secretsWithin(text: string): Secret[] {
  const spans = joinOverlaps([...findNamedValues(text), ...findIdioms(text), ...findLiveTokens(text)]);
  return spans.flatMap(({ start, end, name }) => {
    const value = text.slice(start, end);
    return [...new Set([value, decoded(value)])].map((form) => ({ name, value: form }));
  });
}

/** The shell's and the client's own, whose names only seem telling. */
const NEVER_SECRET = /^(?:(?:OLD)?PWD|\w*_SOCK|GPG_KEY|\w*_SIGNATURE|LS_COLORS|\w*PATH)$/;
const COMMIT_OR_UUID = /^(?:(?:0x)?[\da-f]{40}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;
const KEY_SHAPE = /^[\w+/=-]{16,}$/;

const CAPITALISED_WORD = /(?=.{0,2}[AEIOUaeiou])[A-Z][a-z]{2}/g;

/** Short words between separators, as in `Standard_E4ds_v5` or `MyApp-Prod-2024a`. A key has few of either. */
function looksLikeSetting(value: string): boolean {
  const separators = value.split(/[_/-]/).length - 1;
  if (value.length >= 20 || separators === 0 || value.includes("+")) return false;
  const hasCapitalInside = /[a-z]\d*[A-Z]/.test(value);
  return !hasCapitalInside || separators > 2 || (value.match(CAPITALISED_WORD)?.length ?? 0) > 1;
}

/** A secret file is there for secrets, so a generated value counts even under a name such as `MAILER`. */
const isUnnamedKey = (name: string, value: string): boolean =>
  KEY_SHAPE.test(value) &&
  !looksLikeSetting(value) &&
  !isPublicName(name) &&
  !COMMIT_OR_UUID.test(value) &&
  looksGenerated(value);

/** The end of a webhook's address, or of an API's that takes its key after the version. */
function keyInPath(name: string, url: string): string | undefined {
  const [, path = "", key = ""] = /^(?:http|ws)s?:\/\/[^/]+(\/(?:.*\/)?)([\w-]{16,})\/?$/.exec(url) ?? [];
  return (/hook|rpc/i.test(name) || /\/v\d+\/$/.test(path)) && looksGenerated(key) ? key : undefined;
}

/** The user, the host and the database. */
const namesInUrl = (value: string): string[] =>
  /:\/\/([^:/@]*):.*@([^:/]*)(?::\d+)?\/?([^/?]*)/.exec(value)?.slice(1) ?? [];

/** A password that is also the name of a user, a database or a folder would hide that name everywhere. */
const withoutNames = (secrets: Secret[], names: string[]): Secret[] =>
  secrets.filter(({ value }) => !names.includes(value) || looksGenerated(value));

function isWholeSecret(name: string, value: string, isInSecretFile: boolean): boolean {
  if (value.includes("-----BEGIN") || /^[[{]\s*"/.test(value) || /(?:^|_)PUBLI(?:C|SHABLE)_/i.test(name)) return false;
  const certainty = certaintyOf(name);
  if (!certainty) return isInSecretFile && isUnnamedKey(name, value);
  // Under such a name, `my-own-secret-phrase` is the secret and not the name of one.
  const isPhrase = certainty === "certain" && value.length >= 16 && /[a-z]/.test(value);
  return isSecretValue(value, certainty, "literal") || (isPhrase && !isStandIn(value) && !isLocation(value));
}

export function secretsOfVariable(name: string, value: string, isInSecretFile = false): Secret[] {
  if (value.length < SHORTEST || NEVER_SECRET.test(name)) return [];
  if (isWholeSecret(name, value, isInSecretFile)) return [{ name, value }].filter(isDistinctive);
  const key = value.includes("://") && keyInPath(name, value);
  if (key) return [{ name: `${name}.key`, value: key }];
  // Most variables are paths and settings, and are spared the search.
  if (!/[@={]|-----|^[\w.-]{20,}$/.test(value)) return [];
  return withoutNames(secretsWithin(value), namesInUrl(value))
    .map((part) => ({ name: part.value === value ? name : `${name}.${part.name}`, value: part.value }))
    .filter(isDistinctive);
}

export const secretsOfEnvironment = (variables: Record<string, string>): Secret[] =>
  Object.entries(variables).flatMap(([name, value]) => secretsOfVariable(name, value));

/** A line that is commented out counts too, because the key in it mostly still works. */
const DOTENV_ENTRY =
  /^[ \t#]*(?:export[ \t]+)?([\w.-]+)[ \t]*(?:=|: )[ \t]*(?:"((?:[^"\\]|\\[\s\S])*)"|'([^']*)'|`([^`]*)`|(.*))/gm;

function dotenvSecrets(text: string): Secret[] {
  const entries = Array.from(text.matchAll(DOTENV_ENTRY)).flatMap(([, name = "", double, single, back, bare = ""]) => {
    const quoted = double?.replace(/\\(["\\$])/g, "$1") ?? single ?? back;
    // A shell starts a comment only after a space, and Node's dotenv at any "#".
    const readings = quoted === undefined ? [/\s#/, "#"].map((sign) => bare.split(sign)[0]?.trim() ?? "") : [quoted];
    return [...new Set(readings)].map((value) => ({ name, value }));
  });
  const names = entries.flatMap(({ name, value }) =>
    /user|name|db$|database$/i.test(name) && !certaintyOf(name) ? [value] : namesInUrl(value),
  );
  return withoutNames(
    entries.flatMap(({ name, value }) => secretsOfVariable(name, value, true)),
    names,
  );
}

export function secretsOfFile(text: string, path: string): Secret[] {
  // PowerShell writes UTF-16, which reads as two stray characters and then a NUL beside each letter.
  const content = text.replace(/^[\uFEFF\uFFFD]+/, "").replaceAll("\0", "");
  const folders = path.split("/");
  const fileName = folders.pop() ?? "";
  return withoutNames(isDotenv(fileName) ? dotenvSecrets(content) : otherSecrets(content, fileName), folders);
}

/** Each group is the name of a user or a database. */
const NAMING_ENTRIES = [
  // `username: shop`, `"NAME": "shop"`, `db_user = shop` and `<username>shop`.
  /(?:user|name|db|database)["']?[ \t]{0,40}(?:=>|[:=>])[ \t]{0,40}["']?([\w.-]+)/gi,
  // .netrc, .pgpass and a URL.
  /\blogin[ \t]{1,40}([\w.-]+)/g,
  /:(?:\d{4}|\*):([\w*-]{1,60}):([\w*-]{1,60}):/g,
  /:\/\/([\w.-]{1,60}):/g,
];

function otherSecrets(content: string, fileName: string): Secret[] {
  const names = NAMING_ENTRIES.flatMap((entry) => [...content.matchAll(entry)].flatMap((match) => match.slice(1)));
  const within = secretsWithin(content).filter(isDistinctive);
  // Such a file is one value, as Rails' master.key and Docker's secrets are.
  const whole = content.trim();
  const isOneValue = within.length === 0 && /^\S{8,4000}$/.test(whole) && !/^[[{]|=[^=]/.test(whole);
  return isOneValue && isSecretValue(whole, "likely", "literal")
    ? [{ name: fileName, value: whole }].filter(isDistinctive)
    : withoutNames(within, names);
}

/** False for settings, certificates, blanks to fill in, and stock values such as `postgres`. */
export const holdsSecret = (text: string, fileName: string): boolean =>
  secretsOfFile(text, fileName).length > 0 || findLiveTokens(text).length > 0;
