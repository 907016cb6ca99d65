// Secrets that have no name, and are known by their place in a URL, a command or a call.
import { isSecretValue } from "./judge-value.ts";
import type { Span } from "./spans.ts";
import type { Certainty } from "./variable-names.ts";
import { valueAt } from "./written-value.ts";

interface Idiom {
  /** In lower case. Compiling a pattern costs more than all these searches, so it waits for a text that holds one. */
  hints: string[];
  /** Ends where the value starts, unless a group holds the value. Repeats are bounded, so that time is linear. */
  source: string;
  certainty?: Certainty;
  pattern?: RegExp;
}

const SAME_COMMAND = String.raw`(?:[^\n|;&]|\\\n){0,300}?`;
const WORD = String.raw`(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[^\s"'-][^\s"']{0,200})`;
const ARGUMENT = String.raw`\s{0,20}[^,()\n]{1,200},\s{0,20}`;
const STRING_NEXT = `(?=b?["'])`;

const inLowerCase = (names: string[]): string[] => names.map((name) => name.toLowerCase());
const anyOf = (names: string[]): string => `(?:${names.join("|").replaceAll(".", "\\.")})`;

/** The value of a program's own flag. */
const flag = (programs: string[], flags: string): Idiom => ({
  hints: programs,
  source: String.raw`\b${anyOf(programs)}(?= )${SAME_COMMAND} (?:${flags})(?![\s-])(?!\d+:\d)`,
});

/** The word that follows a command and so many others. */
const operand = (commands: string[], skipped: number, certainty?: Certainty): Idiom => ({
  hints: inLowerCase(commands),
  source: String.raw`\b${anyOf(commands)}(?: -\w+){0,4}(?: ${WORD}){${skipped}} (?!-)`,
  certainty,
});

/** The string that follows so many other arguments. */
const argument = (functions: string[], skipped: number): Idiom => ({
  hints: inLowerCase(functions),
  source: String.raw`${anyOf(functions)}\((?:${ARGUMENT}){${skipped}}${STRING_NEXT}`,
  certainty: "likely",
});

/** A hook that never needs a list is spared making it. */
function onFirstUse(make: () => Idiom[]): () => Idiom[] {
  let idioms: Idiom[] | undefined;
  return () => {
    idioms ??= make();
    return idioms;
  };
}

const LOGINS = ["docker", "podman", "skopeo", "nerdctl", "registry", "oras", "az", "oc", "cf", "fly"];
const READS_A_SECRET = [
  "-stdin",
  "--with-token",
  "sudo -S",
  "--passphrase-fd",
  "secret set",
  "secret put",
  "secret create",
  "env add",
];

const inFlags = onFirstUse(() => [
  flag(["mysql", "mysqldump", "mysqladmin", "mariadb", "mariadb-dump", "7z", "7za", "rar", "unrar"], "-p"),
  flag(["sshpass"], "(?<=sshpass )-p ?"),
  flag(
    LOGINS.map((program) => `${program} login`),
    "-p ",
  ),
  flag(["mongo", "mongosh", "mongodump", "mongorestore", "mongoimport", "mongoexport"], "-p "),
  flag(["cqlsh", "cypher-shell", "rabbitmqadmin", "unlock-keychain", "create-keychain"], "-p "),
  flag(["redis-cli", "valkey-cli", "redis-benchmark"], "-a |AUTH (?:default )?"),
  flag(["sqlcmd", "bcp", "isql", "mosquitto_pub", "mosquitto_sub", "ipmitool", "zip", "unzip"], "-P ?"),
  flag(["ldapsearch", "ldapadd", "ldapmodify", "ldapwhoami", "add-generic-password", "add-internet-password"], "-w "),
  flag(["ssh-keygen"], "-[NP] "),
  flag(["openssl"], "-[kK] |-pass(?:in|out|word)? pass:"),
  flag(["snmpwalk", "snmpget", "snmpset"], "-[cAX] (?!public)"),
  flag(["smbclient", "rpcclient"], String.raw`(?:-U ?|--user=)["']?[\w\\/.-]{1,60}%`),
  flag(["secret set", "create-secret", "put-secret-value"], "(?:--body|-b|--value|--secret-string)[ =]"),
  flag(["lftp"], String.raw`-u \w{1,60},`),
  operand(["htpasswd -b", "htpasswd -bc", "htpasswd -cb", "htpasswd -bB", "htpasswd -Bb", "htpasswd -Bbc"], 2),
  operand(["htpasswd -nb", "htpasswd -bn", "htpasswd -nbB", "htpasswd -Bbn"], 1),
  {
    hints: ["curl", "http"],
    source: String.raw`(?:\b(?:curl|CURL\w*|https?)\b${SAME_COMMAND}|\n\s{1,20})(?<![\w-])(?:-u|-a|--(?:proxy-)?user|--auth)[ =]?["']?(?!\d+:\d)[\w.@+$/{}-]{0,100}:(?!//)([^\s"']{1,500})`,
  },
  { hints: ["curl"], source: String.raw`\bcurl\b${SAME_COMMAND} -u ["']?([\w-]{16,200}):`, certainty: "possible" },
]);

const inCalls = onFirstUse(() => [
  argument(["auth=", "auth = ", "BasicAuth", "DigestAuth", "basic_auth", ".basic", ".login", ".authenticate"], 1),
  argument(["Credential", "Credentials", "createHmac", "jwt.sign", "jwt.verify", "jwt.encode", "jwt.decode"], 1),
  argument(["getConnection", "new PDO", "mysqli", "mysqli_connect"], 2),
  argument(["Fernet", "hmac.new", "cookieParser", "new Stripe"], 0),
]);

const inAddresses = onFirstUse(() => [
  { hints: ["://"], source: String.raw`://[^\s:/]{0,256}:(?!\d+[/?])((?:(?!://)[^\s"'\`]){1,256})@[\w[]` },
  { hints: ["://"], source: String.raw`://([\w-]{16,256})(?::[^\s@/]{0,40})?@`, certainty: "possible" },
  { hints: ["@tcp("], source: String.raw`\w:([^\s:"']{1,256})@tcp\(` },
  {
    hints: ["sqlplus", "pdp ", "thin:"],
    source: String.raw`(?:(?:sqlplus|expdp|impdp)(?: -\w+)? |thin:)\w+/([^\s@]{1,100})`,
  },
]);

const inPipes = onFirstUse(() => [
  {
    hints: inLowerCase(READS_A_SECRET),
    source: String.raw`\b(?:echo(?: -n)?|printf(?: ["']?%s["']?)?) (?=${WORD} ?\|${SAME_COMMAND}${anyOf(READS_A_SECRET)})`,
  },
  { hints: ["chpasswd"], source: String.raw`\becho ["']?[\w-]{1,40}:([^\s"']{1,200})["']? ?\| ?(?:sudo )?chpasswd` },
]);

const anywhere = onFirstUse(() => [
  { hints: ["?code=", "&code="], source: String.raw`[?&]code=([\w%.~/=-]{16,500})`, certainty: "possible" },
  // A line of .htpasswd or /etc/shadow, and one of .pgpass.
  { hints: [":$"], source: String.raw`\w:(\$(?:2[aby]|apr1|[156y])\$[\w./$=]{20,200})` },
  {
    hints: ["432:", ":*:"],
    source: String.raw`(?<![^\s"'])[\w.*-]{1,100}:(?:\d{4}|\*):[\w*-]{1,60}:[\w*-]{1,60}:([^\s"']{1,200})`,
  },
  {
    hints: ["cookie"],
    source: String.raw`=(?<=[Cc]ookie["']?[: ][^\n]{0,500}[\w-]=)([^\s;"']{16,4000})`,
    certainty: "possible",
  },
  operand(["rabbitmqctl add_user", "rabbitmqctl change_password"], 1),
  operand(["wpa_passphrase", "net user"], 1, "likely"),
  operand(["vault login", "operator unseal"], 0, "likely"),
  { hints: ["-securestring"], source: `ConvertTo-SecureString (?:-String )?${STRING_NEXT}` },
  { hints: ["identified "], source: String.raw`(?:IDENTIFIED|identified) (?:(?:WITH|with) \w+ )?(?:BY |by (?=['"]))` },
  { hints: ["password '"], source: "(?:with|encrypted) password (?=')" },
  {
    hints: ["login", "log in", "sign in", "creds", "credentials", "account"],
    source: String.raw`\b(?:[Ll]og ?in|[Ss]ign in|[Cc]red(?:ential)?s|account)\b[\w ]{0,30}?(?::| with| as| is| are) ["'\`]?[\w.@+-]{1,60}["'\`]?(?: ?/ ?|:| and )`,
    certainty: "likely",
  },
]);

/** Most texts are prose, and have none of the signs that most idioms need. */
function idiomsFor(text: string): Idiom[] {
  return anywhere().concat(
    /[ "']--?[A-Za-z]/.test(text) ? inFlags() : [],
    text.includes("(") && /["']/.test(text) ? inCalls() : [],
    text.includes("@") ? inAddresses() : [],
    text.includes("|") ? inPipes() : [],
  );
}

export function findIdioms(text: string): Span[] {
  const spans: Span[] = [];
  const lower = text.toLowerCase();
  for (const idiom of idiomsFor(text)) {
    if (!idiom.hints.some((hint) => lower.includes(hint))) continue;
    idiom.pattern ??= new RegExp(idiom.source, "dg");
    for (const match of text.matchAll(idiom.pattern)) {
      const written = match[1] ? undefined : valueAt(text, match.index + match[0].length);
      const [start, end] = match.indices?.[1] ?? [written?.start ?? 0, written?.end ?? 0];
      if (isSecretValue(text.slice(start, end), idiom.certainty ?? "certain", "literal"))
        spans.push({ start, end, name: "password" });
    }
  }
  return spans;
}
