// Secrets that have no name, and are known by their place in a URL, a command or a call.
import { isSecretValue } from "./judge-value.ts";
import type { Telling } from "./names.ts";
import type { Span } from "./spans.ts";
import { valueAt } from "./written-value.ts";

interface Idiom {
  /** A pattern in lower case. Compiling the idiom costs more than this search, so it waits for a text that has it. */
  hint: string;
  /** Ends where the value starts, unless a group holds the value. Repeats are bounded, so that time is linear. */
  source: string;
  telling?: Telling;
}

const SAME_COMMAND = String.raw`(?:[^\n|;&]|\\\n){0,300}?`;
const WORD = String.raw`(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[^\s"'-][^\s"']{0,200})`;
const ARGUMENT = String.raw`\s{0,20}[^,()\n]{1,200},\s{0,20}`;
const STRING_NEXT = `(?=b?["'])`;

/** The value of a program's own flag. */
const flag = (programs: string, flags: string): Idiom => ({
  hint: programs.toLowerCase(),
  source: String.raw`\b(?:${programs})(?= )${SAME_COMMAND} (?:${flags})(?![\s-])(?!\d+:\d)`,
});

/** The word that follows so many others. */
const operand = (hint: string, command: string, skipped: number): Idiom => ({
  hint,
  source: String.raw`\b${command}(?: -\w+){0,4}(?: ${WORD}){${skipped}} (?!-)`,
});

/** The string that follows so many other arguments. */
const argument = (functions: string, skipped: number): Idiom => ({
  hint: functions.toLowerCase(),
  source: String.raw`(?:${functions})\((?:${ARGUMENT}){${skipped}}${STRING_NEXT}`,
  telling: "likely",
});

const READS_A_SECRET = `--password-stdin|--with-token|sudo -S|passwd --stdin|secrets? (?:set|put|create|versions add)|env add|--passphrase-fd`;

const IDIOMS: Idiom[] = [
  { hint: "://", source: String.raw`://[^\s:/]{0,256}:(?!\d+[/?])((?:(?!://)[^\s"'\`]){1,256})@[\w[]` },
  { hint: "://", source: String.raw`://([\w-]{16,256})(?::[^\s@/]{0,40})?@`, telling: "possible" },
  { hint: "[?&]code=", source: String.raw`[?&]code=([\w%.~/=-]{16,500})`, telling: "possible" },
  { hint: ":\\$", source: String.raw`\w:(\$(?:2[aby]|apr1|[156y])\$[\w./$=]{20,200})` },
  { hint: "@tcp\\(", source: String.raw`\w:([^\s:"']{1,256})@tcp\(` },
  {
    hint: "sqlplus|expdp|impdp|oracle:",
    source: String.raw`(?:(?:sqlplus|expdp|impdp)(?: -\w+)? |thin:)\w+/([^\s@]{1,100})`,
  },
  {
    hint: ":(?:5432|6432|\\*):",
    source: String.raw`(?<![^\s"'])[\w.*-]{1,100}:(?:\d{4}|\*):[\w*-]{1,60}:[\w*-]{1,60}:([^\s"']{1,200})`,
  },
  {
    hint: "cookie",
    source: String.raw`(?<=[Cc]ookie["']?[: ][^\n]{0,500})[\w-]=([^\s;"']{16,4000})`,
    telling: "possible",
  },
  {
    hint: "-u|--auth| -a ",
    source: String.raw`(?:\b(?:curl|CURL\w*|https?|xh)\b${SAME_COMMAND}|\n\s{1,20})(?<![\w-])(?:-u|-a|--(?:proxy-)?user|--auth)[ =]?["']?(?!\d+:\d)[\w.@+$/{}-]{0,100}:(?!//)([^\s"']{1,500})`,
  },
  { hint: "curl", source: String.raw`\bcurl\b${SAME_COMMAND} -u ["']?([\w-]{16,200}):`, telling: "possible" },
  flag("mysql\\w{0,10}|mariadb[\\w-]{0,10}|7z[az]?|unrar|rar", "-p"),
  flag("sshpass", "(?<=sshpass )-p ?"),
  flag("(?:docker|podman|buildah|skopeo|nerdctl|registry|oras|az|oc|cf|fly) login", "-p "),
  flag("mongo(?:sh|dump|restore|import|export)?|cqlsh|cypher-shell|rabbitmqadmin|couchbase-cli", "-p "),
  flag("redis-cli|valkey-cli|keydb-cli|redis-benchmark", "-a |AUTH (?:default )?"),
  flag("sqlcmd|bcp|isql|osql|mosquitto_[ps]ub|ipmitool|zip|unzip", "-P ?"),
  flag("ldap(?:search|add|modify|delete|passwd|whoami)|(?:add|set)-(?:generic|internet)-password", "-w "),
  flag("ssh-keygen", "-[NP] "),
  flag("openssl", "-k |-K |-pass(?:in|out|word)? pass:"),
  flag("snmp(?:bulk)?(?:walk|get|set)", "-[cAX] (?!public)"),
  flag("smbclient|rpcclient", String.raw`(?:-U ?|--user=)["']?[\w\\/.-]{1,60}%`),
  flag("secrets? (?:set|create)|create-secret|put-secret-value", "(?:--body|-b|--value|--secret-string)[ =]"),
  flag("unlock-keychain|create-keychain", "-p "),
  flag("lftp", String.raw`-u \w{1,60},`),
  operand("htpasswd", `htpasswd -(?![a-zA-Z]*n)[a-zA-Z]*b[a-zA-Z]*`, 2),
  operand("htpasswd", `htpasswd -(?=[a-zA-Z]*n)[a-zA-Z]*b[a-zA-Z]*`, 1),
  operand("rabbitmqctl", "rabbitmqctl (?:add_user|change_password)", 1),
  { ...operand("wpa_passphrase|net user", "(?:wpa_passphrase|net user)", 1), telling: "likely" },
  { ...operand("vault ", "vault (?:login|operator unseal)", 0), telling: "likely" },
  { hint: "convertto-securestring", source: `ConvertTo-SecureString (?:-String )?${STRING_NEXT}` },
  { hint: "identified ", source: String.raw`(?:IDENTIFIED|identified) (?:(?:WITH|with) \w+ )?(?:BY |by (?=['"]))` },
  { hint: "with password|encrypted password", source: "(?:with|encrypted) password (?=')" },
  {
    hint: READS_A_SECRET.toLowerCase(),
    source: String.raw`\b(?:echo(?: -n)?|printf(?: ["']?%s["']?)?) (?=${WORD} ?\|${SAME_COMMAND}(?:${READS_A_SECRET}))`,
  },
  { hint: "chpasswd", source: String.raw`\becho ["']?[\w-]{1,40}:([^\s"']{1,200})["']? ?\| ?(?:sudo )?chpasswd` },
  argument("[Aa]uth ?= ?|BasicAuth|DigestAuth|[Cc]redentials?|[.]login|[.]authenticate|[.]basic|basic_auth", 1),
  argument("createHmac|jwt[.](?:sign|verify|encode|decode)", 1),
  argument("getConnection|new PDO|mysqli(?:_connect)?", 2),
  argument("Fernet|hmac[.]new|cookieParser|new Stripe", 0),
  {
    hint: "login|log in|sign in|cred|account",
    source: String.raw`\b(?:[Ll]og ?in|[Ss]ign in|[Cc]red(?:ential)?s|account)\b[\w ]{0,30}?(?::| with| as| is| are) ["'\`]?[\w.@+-]{1,60}["'\`]?(?: ?/ ?|:| and )`,
    telling: "likely",
  },
];

const compiled = new Map<string, RegExp>();

function pattern(source: string, flags: string): RegExp {
  const known = compiled.get(source) ?? new RegExp(source, flags);
  compiled.set(source, known);
  return known;
}

const ANY_HINT = IDIOMS.map(({ hint }) => hint).join("|");

export function findIdioms(text: string): Span[] {
  const spans: Span[] = [];
  const lower = text.toLowerCase();
  if (!pattern(ANY_HINT, "").test(lower)) return spans;
  for (const { hint, source, telling = "certain" } of IDIOMS) {
    if (!pattern(hint, "").test(lower)) continue;
    for (const match of text.matchAll(pattern(source, "dg"))) {
      const written = match[1] ? undefined : valueAt(text, match.index + match[0].length);
      const [start, end] = match.indices?.[1] ?? [written?.start ?? 0, written?.end ?? 0];
      if (isSecretValue(text.slice(start, end), telling, "literal")) spans.push({ start, end, name: "password" });
    }
  }
  return spans;
}
