// Every pattern starts at a literal and has bounded or disjoint repeats, so that matching takes linear time.
import type { Span } from "./spans.ts";

/** Credentials that their issuers made recognisable. Each source matches the whole token and captures nothing. */
export const TOKEN_FORMATS: { name: string; source: string }[] = [
  { name: "Anthropic key", source: String.raw`sk-ant-[\w-]{20,}` },
  { name: "OpenAI key", source: String.raw`sk-(?:(?:proj|svcacct|admin|or-v1)-[\w-]{20,}|[A-Za-z\d]{32,})` },
  { name: "AWS access key", source: String.raw`(?:A3T[A-Z\d]|A[KS]IA|A[GIN]PA|AIDA|AROA|ANVA)[A-Z\d]{16}\b` },
  { name: "GitHub token", source: String.raw`(?:gh[pousr]|github_pat)_\w{30,}` },
  { name: "GitLab token", source: String.raw`gl(?:pat|ptt|rt|dt)-[\w-]{20,}(?:\.[\w-]+){0,2}` },
  { name: "Slack token", source: String.raw`(?:xox[abeoprs]|xapp)-[\w-]{10,}` },
  { name: "Slack webhook", source: String.raw`hooks\.slack\.com/(?:services|workflows|triggers)/[\w/]{15,}` },
  { name: "Discord webhook", source: String.raw`discord(?:app)?\.com/api/webhooks/\d+/[\w-]{20,}` },
  { name: "Google key", source: String.raw`(?:AIza[\w-]{35}|GOCSPX-[\w-]{20,}|ya29\.[\w.-]{30,})` },
  { name: "Stripe key", source: String.raw`(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{16,}` },
  { name: "npm token", source: String.raw`npm_(?!config_|package_|lifecycle_)\w{36}\b` },
  { name: "PyPI token", source: String.raw`pypi-Ag[\w-]{40,}` },
  { name: "Hugging Face token", source: String.raw`hf_[A-Za-z\d]{30,}` },
  { name: "SendGrid key", source: String.raw`SG\.[\w-]{16,128}\.[\w-]{16,}` },
  { name: "Shopify token", source: String.raw`shp(?:at|ca|pa|ss)_[A-Za-z\d]{32,}` },
  { name: "Linear key", source: String.raw`lin_api_\w{32,}` },
  { name: "1Password token", source: String.raw`ops_ey[\w+/=-]{60,}` },
  { name: "Vault token", source: String.raw`hv[sbr]\.[\w-]{24,}` },
  { name: "Docker token", source: String.raw`dckr_(?:pat|oat)_[\w-]{20,}` },
  { name: "age key", source: String.raw`AGE-SECRET-KEY-1[A-Z\d]{50,}` },
  { name: "Telegram token", source: String.raw`(?:bot)?\d{8,10}:AA[\w-]{32,}` },
  { name: "Azure secret", source: String.raw`[\w~.]{3}\dQ~[\w~.-]{31,34}` },
  { name: "Doppler token", source: String.raw`dp\.(?:pt|st|ct|sa)\.[\w.-]{40,}` },
  { name: "Sentry token", source: String.raw`sntry[su]_[\w+/=]{40,}` },
  { name: "Tailscale key", source: String.raw`tskey-[a-z]{3,10}-[\w-]{30,}` },
  { name: "Supabase key", source: String.raw`sb_secret_[\w-]{20,}` },
  { name: "PlanetScale key", source: String.raw`pscale_(?:tkn|pw|oauth)_[\w.-]{30,}` },
  {
    name: "service token",
    source: String.raw`(?:do[opr]_v1_|gsk_|xai-|pplx-|r8_|sbp_|ntn_|figd_|glsa_|glc_|vc[pikar]_|dapi|ATATT)[A-Za-z\d]{30}[\w=-]*`,
  },
  { name: "JSON Web Token", source: String.raw`eyJ[\w-]{8,2000}\.eyJ[\w-]{8,}\.[\w-]*` },
];

/** Every token has such a run. Most short texts have none, and are spared compiling the patterns. */
export const mayHoldToken = (text: string): boolean => text.length > 50_000 || /[\w-]{15}/.test(text);

/** A token starts a word, or follows an escaped line end, a URL escape or a terminal's colour code. */
const TOKEN_START = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}|\[[\d;]{0,12}m))`;

let combined: RegExp | undefined;

export function anyToken(): RegExp {
  combined ??= new RegExp(`${TOKEN_START}(?:${TOKEN_FORMATS.map(({ source }) => source).join("|")})`, "g");
  return combined;
}

const ARMOUR = "[A-Z\\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----";
/** Up to its closing line or, when the key was cut short, for as long as the text looks like a key. */
export const PRIVATE_KEY = new RegExp(
  String.raw`-----BEGIN${ARMOUR}(?:(?:[^-]|-(?!----)){0,20000}-----END${ARMOUR}|(?:(?:\s|\\[nr]){0,20}[A-Za-z\d+/=]{16,})*)`,
  "g",
);

/** Tokens and private keys, whether or not they look live. */
export function findKnownFormats(text: string): Span[] {
  const keys = text.includes("PRIVATE KEY") ? text.matchAll(PRIVATE_KEY) : [];
  const tokens = mayHoldToken(text) ? text.matchAll(anyToken()) : [];
  return [...keys, ...tokens].map(({ index, 0: found }) => ({ start: index, end: index + found.length, name: "key" }));
}
