// How much a name says about its value.
import { wordSet } from "../text/words.ts";
import { wordsOf } from "./words.ts";

/**
 * - `certain`: any literal value is a secret, as for `DB_PASSWORD`.
 * - `likely`: a value that is not made of plain words is, as for `token`.
 * - `possible`: only a generated value is, as for `key`.
 * - `pin`: only a number is.
 */
export type Certainty = "certain" | "likely" | "possible" | "pin";

/** Every telling name holds one of these. */
export const NAME_STEMS =
  "pass|pw|secret|token|key|cred|auth|cookie|salt|pepper|sig|pin|pat|dsn|sess|bearer|mnemonic|seed|phrase|otp|" +
  "dockerconfigjson|webhook|hmac|jwt|psk|sas|code|licen|login|contrase|kennwort|senha";

const PASSWORDS = wordSet(`
  password passwd passphrase passcode pwd pw pass psk mnemonic passwort kennwort senha contrasena passe
  requirepass masterauth storepass keypass srcstorepass deststorepass sshpass bindpw rootpw dbpass dbpwd`);
const LIKELY = wordSet("secret token credential credentials creds cred authorization bearer passwords apikeys");
const POSSIBLE = wordSet(`
  key keys secrets tokens auth authentication cookie salt pepper signature sig pat dsn sessionid sessid
  phpsessid jsessionid seed otp totp webhook hmac jwt sas license licence dockerconfigjson`);
/** Words that are written together with a telling one, as in `PGPASSWORD` and `apikey`. */
const JOINED = /^(.+?)(password|passwd|secret|token|(?<=api|app|access|secret|private|auth|master|license)key)$/;

/** Before `key`, `token` or `secret`, these leave no doubt. */
const CONFIRMING = wordSet(`
  api access secret private priv signing encryption decryption encrypt crypto master license licence auth app
  application service role account client consumer subscription shared preshared admin root deploy bearer refresh
  personal bot oauth jwt hmac aes webhook security session recovery unseal activation product integration ingest
  write vault github gitlab gh npm slack cookie`);
/** Before `key` or `token`, these make it a thing of data structures, parsers or paging. */
const HARMLESS_KINDS = wordSet(`
  public pub publishable site foreign sort partition range hash cache idempotency row object bucket storage lookup
  map translation message routing dedup unique composite index group query meta hot shortcut host gpg issue project
  page next prev continuation pagination cursor sync cancellation cancel unexpected expected invalid eos bos pad unk
  sep cls mask start end stop design color lexer injection restore state recv socket`);
/** A name that starts with one of these is a switch or a measure. */
const LEADING = wordSet("is has use uses enable disable allow require show hide max min num skip no needs should");
/** After a telling word, these name something about the secret. */
const ABOUT = wordSet(`
  url uri endpoint host port domain file filename path dir name names id ids arn ref type kind format length len size
  min max count limit budget usage ttl timeout expiry expires expiration lifetime age at in interval seconds minutes
  hours days ms header field param label placeholder hint prompt text title message error policy regex pattern rules
  strength algorithm alg method mode provider scheme issuer audience scope scopes prefix suffix enabled required
  version store manager helper class selector env var fingerprint digest checksum sha rounds template address
  region user username email location source encoder`);
/** After a telling word, these change nothing. */
const VARIANTS = wordSet(`
  value val data base b hex raw plain plaintext string str hash key old new current previous confirm confirmation
  prod production staging stage dev development test live local primary secondary admin root default`);

function ownCertainty(word: string, before: string, isAlone: boolean): Certainty | undefined {
  if (word === "pass" || word === "pw" || word === "pwd") return isAlone ? "likely" : "certain";
  if (PASSWORDS.has(word)) return "certain";
  if (word === "phrase") return /^(?:pass|seed|recovery|secret|backup)$/.test(before) ? "certain" : undefined;
  if (word === "pin") return isAlone || /^(?:card|sim|user|admin|security|hsm|so)$/.test(before) ? "pin" : undefined;
  if (word === "code" || word === "codes")
    return /^(?:access|auth|authorization|recovery|backup|secret|pin|pass)$/.test(before) ? "likely" : undefined;
  if (word === "keys" && HARMLESS_KINDS.has(before)) return undefined;
  if (word === "key" || word === "token" || word === "secret") {
    if (word !== "secret" && HARMLESS_KINDS.has(before)) return undefined;
    if (CONFIRMING.has(before)) return "certain";
  }
  if (LIKELY.has(word)) return "likely";
  return POSSIBLE.has(word) ? "possible" : undefined;
}

const splitJoined = (word: string): string[] => JOINED.exec(word)?.slice(1) ?? [word];

/** `before` is the word that stands before the name in a sentence or label, as "API" does in "API key". */
export function certaintyOf(name: string, before = ""): Certainty | undefined {
  const words = wordsOf(name).flatMap(splitJoined);
  if (words.length > 1 && LEADING.has(words[0] ?? "")) return undefined;
  let isPlain = true;
  for (let at = words.length - 1; at >= 0; at--) {
    const word = words[at] ?? "";
    const previous = words[at - 1] ?? before.toLowerCase();
    const certainty = ownCertainty(word, previous, words.length === 1);
    if (certainty) return adjusted(certainty, name, words.slice(0, at + 1), isPlain);
    // Vault's secret id is a credential itself.
    if (word === "id" && previous === "secret") return "possible";
    if (ABOUT.has(word)) return undefined;
    isPlain &&= VARIANTS.has(word) || /^\d/.test(word);
  }
  return undefined;
}

function adjusted(certainty: Certainty, name: string, words: string[], isPlain: boolean): Certainty {
  const isVariable = words.length > 1 && !/[a-z]/.test(name);
  // `API_KEY_WEATHER` holds a key, and `passwordInput` seldom holds a password.
  if (!isPlain) return certainty !== "possible" && !/[a-z]/.test(name) ? "likely" : "possible";
  if (isVariable && /^(?:key|salt|pepper|auth)$/.test(words.at(-1) ?? "") && certainty === "possible") return "likely";
  if (isVariable && /^(?:secret|token)$/.test(words.at(-1) ?? "")) return "certain";
  return certainty;
}

/** Whether a value only repeats its name or names another secret, as in `ACCESS_TOKEN_KEY = "access_token"`. */
export function namesASecret(value: string): boolean {
  if (!/^[A-Za-z]+(?:[_.:/-]{1,2}[A-Za-z]+)*$/.test(value)) return false;
  const words = wordsOf(value).flatMap((word) => (word.endsWith("token") ? splitJoined(word) : word));
  return words.length < 7 && words.some((word) => PASSWORDS.has(word) || LIKELY.has(word) || POSSIBLE.has(word));
}

/** These have long ids, which look like keys. */
const IDENTIFIED = wordSet(`
  public publishable anon commit revision rev hash tag image price product plan bucket tenant project org account
  client contract uuid queue model deployment release build sheet spreadsheet doc folder drive channel zone`);

/** Whether the name says that its value is an address, an id or a setting, or is meant for the public. */
export function isPublicName(name: string): boolean {
  const words = wordsOf(name);
  return ABOUT.has(words.at(-1) ?? "") || words.some((word) => IDENTIFIED.has(word));
}
