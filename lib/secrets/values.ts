// Secrets that are known only by what stands before them. Repeats are bounded, so that matching takes linear time.

export interface ValuePattern {
  /** In lower case. Compiling a pattern costs more than all these searches, so it waits for a text that holds one. */
  hints: string[];
  /** The first group is what leads up to the secret, and the second is the secret, with any quotes. */
  pattern(): RegExp;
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
const NAME_HINTS = ["pass", "pw", "secret", "token", "credential", "_auth", "key"];

function after(lead: string, flags = "g"): () => RegExp {
  let pattern: RegExp | undefined;
  return () => {
    pattern ??= new RegExp(`(${lead})${VALUE}`, flags);
    return pattern;
  };
}

export const VALUE_PATTERNS: ValuePattern[] = [
  { hints: ["://"], pattern: () => /(:\/\/[^\s:/]{0,256}:)(?!\d+[/?])((?:(?!:\/\/)[^\s"'`]){1,256})(?=@[\w[])/g },
  { hints: ["://"], pattern: () => /(:\/\/)([\w-]{20,256})(?=(?::[^\s@/]{0,40})?@)/g },
  {
    hints: ["authorization", "bearer"],
    pattern: () =>
      /(authorization\\?["']?\s?[:=]\s?\\?["']?(?:basic|bearer|token|bot) |bearer (?=[a-z_-]{0,64}\d))([\w.~+/=-]{8,})/gi,
  },
  { hints: ["cookie: "], pattern: () => /(cookie: )([\w.-]{1,100}=[^\n"']+)/gi },
  { hints: NAME_HINTS, pattern: after(SECRET_NAME + ASSIGNED, "gi"), isAmbiguous: true },
  {
    hints: ["_key", "pass"],
    pattern: after(String.raw`(?:[A-Z]_KEY|\bPASS(?= ?=)|[a-z]Pass)${ASSIGNED}`),
    isAmbiguous: true,
  },
  { hints: ["sig=", "key=", "signature="], pattern: after("[?&](?:sig|key|(?:X-Amz-)?Signature)=") },
  { hints: ["</"], pattern: () => /(<[\w.-]{0,30}?(?:password|secret|token|api_?key)>)([^<\n]{1,500})(?=<\/)/gi },
  {
    hints: ["password '", "identified by"],
    pattern: after("(?:PASSWORD|(?:with|encrypted) password|IDENTIFIED BY) (?=')"),
  },
  {
    hints: ["env ", " set ", "value: "],
    pattern: after(
      String.raw`(?:\bENV| set) [\w.-]{0,40}?${SECRET_NAME} +|name: [\w.-]{0,40}?${SECRET_NAME}\s{1,40}value: `,
      "gi",
    ),
    isAmbiguous: true,
  },
  {
    hints: ["-password ", "-token ", "-secret ", "-api-key "],
    pattern: after(" --[a-z-]{0,30}?(?:password|token|secret|api-key) +(?!-)"),
    isAmbiguous: true,
  },
  {
    hints: ["-u", "--user"],
    pattern: () => /((?<![\w-])(?:-u|--user)[ =]?["']?(?!\d+:\d)[\w.@+-]{1,100}:)([^\s"']+)/g,
  },
  { hints: ["@tcp("], pattern: () => /(\w:)([^\s:"']{1,256})(?=@tcp\()/g },
  {
    hints: ["mysql", "sshpass", " login "],
    pattern: after(
      String.raw`mysql\w{0,10} (?:[^\n]{0,200}? )?-p(?!\d+:\d)|sshpass -p ?| login (?:[^\n]{0,200}? )?-p `,
    ),
  },
  {
    hints: ["password is", "passphrase is", "key is", "token is", "secret is"],
    pattern: () => /((?:password|passphrase|api key|token|secret) is:? )(["'`]?(?=[^\s\d]{0,64}\d)[^\s]{7,})/gi,
  },
];
