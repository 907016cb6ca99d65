// Every pattern starts at a literal and has bounded or disjoint repeats, so that matching takes linear time.
import type { Span } from "./spans.ts";

/** Credentials that their issuers made recognisable. Each pattern matches the whole token and captures nothing. */
const TOKEN_FORMATS = String.raw`
Anthropic key       sk-ant-[\w-]{20,}
OpenAI key          sk-(?:(?:proj|svcacct|admin|or-v1)-[\w-]{20,}|[A-Za-z\d]{32,})
AWS access key      (?:A3T[A-Z\d]|A[KS]IA|A[GIN]PA|AIDA|AROA|ANVA)[A-Z\d]{16}\b
GitHub token        (?:gh[pousr]|github_pat)_\w{30,}
GitLab token        gl(?:pat|ptt|rt|dt)-[\w-]{20,}(?:\.[\w-]+){0,2}
Slack token         (?:xox[abeoprs]|xapp)-[\w-]{10,}
Slack webhook       hooks\.slack\.com/(?:services|workflows|triggers)/[\w/]{15,}
Discord webhook     discord(?:app)?\.com/api/webhooks/\d+/[\w-]{20,}
Google key          (?:AIza[\w-]{35}|GOCSPX-[\w-]{20,}|ya29\.[\w.-]{30,})
Stripe key          (?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{16,}
npm token           npm_(?!config_|package_|lifecycle_)\w{36}\b
PyPI token          pypi-Ag[\w-]{40,}
Hugging Face token  hf_[A-Za-z\d]{30,}
SendGrid key        SG\.[\w-]{16,128}\.[\w-]{16,}
Shopify token       shp(?:at|ca|pa|ss)_[A-Za-z\d]{32,}
Linear key          lin_api_\w{32,}
1Password token     ops_ey[\w+/=-]{60,}
Vault token         hv[sbr]\.[\w-]{24,}
Docker token        dckr_(?:pat|oat)_[\w-]{20,}
age key             AGE-SECRET-KEY-1[A-Z\d]{50,}
Telegram token      (?:bot)?\d{8,10}:AA[\w-]{32,}
Azure secret        [\w~.]{3}\dQ~[\w~.-]{31,34}
Doppler token       dp\.(?:pt|st|ct|sa)\.[\w.-]{40,}
Sentry token        sntry[su]_[\w+/=]{40,}
Tailscale key       tskey-[a-z]{3,10}-[\w-]{30,}
Supabase key        sb_secret_[\w-]{20,}
PlanetScale key     pscale_(?:tkn|pw|oauth)_[\w.-]{30,}
service token       (?:do[opr]_v1_|gsk_|xai-|pplx-|r8_|sbp_|ntn_|figd_|glsa_|glc_|vc[pikar]_|dapi|ATATT)[A-Za-z\d]{30}[\w=-]*
JSON Web Token      eyJ[\w-]{8,2000}\.eyJ[\w-]{8,}\.[\w-]*`;

function tokenFormats(): { name: string; source: string }[] {
  const rows = TOKEN_FORMATS.trim().split("\n");
  return rows.map((row) => ({ name: row.slice(0, row.indexOf("  ")), source: row.slice(row.lastIndexOf(" ") + 1) }));
}

let kinds: { name: string; pattern: RegExp }[] | undefined;

export function kindOf(token: string): string {
  kinds ??= tokenFormats().map(({ name, source }) => ({ name, pattern: new RegExp(`^(?:${source})`) }));
  return kinds.find(({ pattern }) => pattern.test(token))?.name ?? "token";
}

/** Every token has such a run. Most short texts have none, and are spared compiling the patterns. */
export const mayHoldToken = (text: string): boolean => text.length > 50_000 || /[\w-]{15}/.test(text);

/** A token starts a word, or follows an escaped line end, a URL escape or a terminal's colour code. */
const TOKEN_START = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}|\[[\d;]{0,12}m))`;

let combined: RegExp | undefined;

export function anyToken(): RegExp {
  combined ??= new RegExp(
    `${TOKEN_START}(?:${tokenFormats()
      .map(({ source }) => source)
      .join("|")})`,
    "g",
  );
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
