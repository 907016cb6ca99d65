// Every pattern starts at a literal and has bounded or disjoint repeats, so that matching takes linear time.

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
  {
    name: "service token",
    source: String.raw`(?:do[opr]_v1_|gsk_|xai-|pplx-|r8_|sbp_|ntn_|figd_|glsa_|glc_|vc[pikar]_|dapi|ATATT)[A-Za-z\d]{30}[\w=-]*`,
  },
  { name: "JSON Web Token", source: String.raw`eyJ[\w-]{8,2000}\.eyJ[\w-]{8,}\.[\w-]*` },
];

/** A token starts a word, or follows an escaped line end or a URL escape. */
export const TOKEN_START = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))`;

const ARMOUR = "[A-Z\\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----";
/** Up to its closing line or, when the key was cut short, for as long as the text looks like a key. */
export const PRIVATE_KEY = new RegExp(
  String.raw`-----BEGIN${ARMOUR}(?:(?:[^-]|-(?!----)){0,20000}-----END${ARMOUR}|(?:(?:\s|\\[nr]){0,20}[A-Za-z\d+/=]{16,})*)`,
  "g",
);

export interface ValuePattern {
  /** A cheap test that spares most texts the real pattern. */
  hint: RegExp;
  /** The first group is what leads up to the secret, and the second is the secret, with any quotes. */
  pattern: RegExp;
  /** The same shape also occurs in code and prose. */
  isAmbiguous?: boolean;
}

const QUOTED = String.raw`\\"[^"\n]{1,4000}?\\"|"(?:[^"\\\n]|\\.){1,4000}"|'[^'\n]{1,4000}'`;
/** A bare value ends at white space, a quote, or the next parameter of a URL or connection string. */
const VALUE = String.raw`(${QUOTED}|["']?(?:(?![&;,]\w{1,40}=)[^\s"'\`]){1,8000})`;
const SECRET_WORD =
  "pass(?:word|wd|phrase)|[_.-](?:pass|pwd?)|(?<=;)pwd|secret|(?<!(?:unexpected|expected|invalid) )token|credentials?|_auth|" +
  "(?:api|access|account|private|signing|encryption|master|license|auth|app|service|role|session)[_-]?key";
/** `API_KEY_WEATHER` and `secretKeyBase` hold secrets; `TOKEN_URL` and `max_tokens` do not. */
const NAME_ENDING = String.raw`(?:key|base|value|hash|\d{1,2}|[_-][a-z\d]{1,30}){0,3}(?<![_-](?:ur[il]|file|path|dir|name|id|type|length|count|limit|budget|ttl|timeout|header|field|endpoint|policy|at|in))`;
const SECRET_NAME = `(?:${SECRET_WORD})${NAME_ENDING}`;
/** From the name to the value: a closing quote, a type, the sign, and a string's prefix. */
const ASSIGNED = String.raw`\\?["'\]*]{0,2}[ \t]{0,20}(?:: ?[\w&<>[\] |]{1,30} = |:=|=>|=(?!=)|:(?!:))\*{0,2}[ \t]{0,20}(?:\`|[bru](?=["']))?`;
const NAME_HINT = /pass|pw|secret|token|credential|auth|key/i;

const after = (lead: string, flags = "g"): RegExp => new RegExp(`(${lead})${VALUE}`, flags);

/** Secrets that are known only by what stands before them. */
export const VALUE_PATTERNS: ValuePattern[] = [
  { hint: /:\/\//, pattern: /(:\/\/[^\s:/]{0,256}:)(?!\d+[/?])((?:(?!:\/\/)[^\s"'`]){1,256})(?=@[\w[])/g },
  { hint: /:\/\//, pattern: /(:\/\/)([\w-]{20,256})(?=(?::[^\s@/]{0,40})?@)/g },
  {
    hint: /authorization|bearer/i,
    pattern:
      /(authorization\\?["']?\s?[:=]\s?\\?["']?(?:basic|bearer|token|bot) |bearer (?=[a-z_-]{0,64}\d))([\w.~+/=-]{8,})/gi,
  },
  { hint: /cookie/i, pattern: /(cookie: )([\w.-]{1,100}=[^\n"']+)/gi },
  { hint: NAME_HINT, pattern: after(SECRET_NAME + ASSIGNED, "gi"), isAmbiguous: true },
  {
    hint: /_KEY|PASS|Pass/,
    pattern: after(String.raw`(?:[A-Z]_KEY|\bPASS(?= ?=)|[a-z]Pass)${ASSIGNED}`),
    isAmbiguous: true,
  },
  { hint: /[?&]/, pattern: after("[?&](?:sig|key|(?:X-Amz-)?Signature)=") },
  { hint: /<\//, pattern: /(<[\w.-]{0,30}?(?:password|secret|token|api_?key)>)([^<\n]{1,500})(?=<\/)/gi },
  {
    hint: /PASSWORD '|IDENTIFIED|password '/,
    pattern: after("(?:PASSWORD|(?:with|encrypted) password|IDENTIFIED BY) (?=')"),
  },
  {
    hint: /ENV | set |value:/,
    pattern: after(
      String.raw`(?:\bENV| set) [\w.-]{0,40}?${SECRET_NAME} +|name: [\w.-]{0,40}?${SECRET_NAME}\s{1,40}value: `,
      "gi",
    ),
    isAmbiguous: true,
  },
  { hint: / --/, pattern: after(" --[a-z-]{0,30}?(?:password|token|secret|api-key) +(?!-)"), isAmbiguous: true },
  { hint: /curl/, pattern: /(curl [^\n]{0,300}?(?:-u|--user)[ =]?["']?[^\s:"']{1,100}:)([^\s"']+)/g },
  {
    hint: /mysql|sshpass| login /,
    pattern: after(
      String.raw`mysql\w{0,10} (?:[^\n]{0,200}? )?-p(?!\d+:\d)|sshpass -p ?| login (?:[^\n]{0,200}? )?-p `,
    ),
  },
  {
    hint: / is /,
    pattern: /((?:password|passphrase|api key|token|secret) is:? )(["'`]?(?=[^\s\d]{0,64}\d)[^\s]{7,})/gi,
  },
];
