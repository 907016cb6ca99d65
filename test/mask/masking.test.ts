import { generateKeyPairSync } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mapStrings, maskText, restore } from "../../lib/mask/masking.ts";
import { placeholdersIn } from "../../lib/mask/placeholder.ts";
import { secretsOfFile } from "../../lib/secrets/file-secrets.ts";
import { addKnownValues } from "../../lib/secrets/known-values.ts";
import { IN_FILE, madeUp, PLACEHOLDER, TOKEN } from "./support.ts";

const OTHER = `p"w'${madeUp(9, 2)}/é<@ x`;
const secrets = [IN_FILE, OTHER].map((value) => ({ name: "DB_PASSWORD", value }));
const masker = { values: addKnownValues(new Map(), secrets), salt: "salt" };
const mask = (text) => maskText(text, masker);
const base64 = (text) => Buffer.from(text).toString("base64");
const jwt = (claims) =>
  [{ alg: "HS256" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .concat(madeUp(43))
    .join(".");
const pemOf = (type, options) => generateKeyPairSync(type, options).privateKey.export({ type: "pkcs8", format: "pem" });
const PEM = pemOf("rsa", { modulusLength: 1024 });

test.each([
  ["plain", (value) => value],
  ["JSON", (value) => JSON.stringify(value).slice(1, -1)],
  ["a URL", encodeURIComponent],
  ["a whole URL", encodeURI],
  ["a form", (value) => new URLSearchParams({ a: value }).toString().slice(2)],
  ["Python's quote", (value) => encodeURIComponent(value).replaceAll("'", "%27").replaceAll("%2F", "/")],
  ["Compose", (value) => value.split("$").join("$$")],
  ["a Kubernetes secret", base64],
  ["echo and base64", (value) => base64(`${value}\n`)],
])("an own value is masked whole in %s", (_, encode) => {
  for (const { value } of secrets)
    expect(mask(`a ${encode(value)} b`)).toMatch(/^a \[masked:DB_PASSWORD(\.base64)?:\w{6}\] b$/);
});

test.each(["me", "bob", "anna"])("an own value cannot be decoded from the Basic login of %s", (user) => {
  expect(mask(base64(`${user}:${IN_FILE}`))).toMatch(/^\w{4,8}\[masked:DB_PASSWORD\.base64:\w{6}\][\w=]{0,3}$/);
});

test.each([
  [TOKEN, "GitHub-token"],
  [`sk-ant-api03-${madeUp(80)}`, "Anthropic-key"],
  [`AKIA${madeUp(16).toUpperCase()}`, "AWS-access-key"],
  [`sk_test_${madeUp(24)}`.replace("test", "live"), "Stripe-key"],
  [jwt({ role: "service_role", exp: 4e9 }), "JSON-Web-Token"],
])("a live token is named by its kind (%#)", (token, kind) => {
  expect(mask(`x=\x1b[32m${token}\x1b[0m;`).replace(/:\w{6}\]/, "]")).toBe(`x=\x1b[32m[masked:${kind}]\x1b[0m;`);
});

test.each([
  `password = "${madeUp(20, 11)}"`,
  `commit ${"9c4e1b7a".repeat(5)} sha512-${madeUp(86)}==`,
  `AKIA${"IOSFODNN7"}EXAMPLE ghp_${"x".repeat(36)} sk_test_${madeUp(24)}`,
  "sk-ant-api03-this-is-not-a-real-key-at-all xoxb-some-slack-bot-token",
  jwt({ sub: "7", exp: 1 }),
  `${madeUp(70)}/AIza${madeUp(35)}+${madeUp(30)}`,
  'if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) return parsePrivateKeyFromPemText(pem);',
  "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC...\n-----END PRIVATE KEY-----",
])("nothing is masked on a guess (%#)", (text) => expect(mask(text)).toBe(text));

test.each([
  ["a file", (pem) => pem],
  ["CRLF", (pem) => pem.replaceAll("\n", "\r\n")],
  ["Read", (pem) => pem.replace(/^(?=.)/gm, "12\t")],
  ["cat -n", (pem) => pem.replace(/^(?=.)/gm, "    12\t")],
  ["grep", (pem) => pem.replace(/^(?=.)/gm, "keys/a.pem:12:")],
  ["a diff that adds it", (pem) => pem.replace(/^(?=.)/gm, "+")],
  ["a diff that removes it", (pem) => pem.replace(/^(?=.)/gm, "-")],
  ["YAML", (pem) => pem.replace(/^(?=.)/gm, "    ")],
  ["JSON", (pem) => JSON.stringify(pem)],
  ["source code", (pem) => pem.replace(/^.+/gm, '  "$&\\n" +')],
  ["one line", (pem) => pem.replaceAll("\n", " ")],
])("every line of a private key is masked in %s, and comes back", (_, printed) => {
  for (const pem of [PEM, pemOf("ed25519")]) {
    const text = printed(pem);
    const masked = mask(text);
    for (const line of pem.match(/^[^-\n]{8,}$/gm)) expect(masked).not.toContain(line.slice(1));
    expect(masked.split("\n")).toHaveLength(text.split("\n").length);
    expect(restore(masked, text, masker)).toBe(text);
  }
});

test("whatever surrounds the secrets, masking twice changes nothing and restoring gives the text back", () => {
  const piece = fc.oneof(fc.string(), fc.constantFrom(IN_FILE, OTHER, ` ${TOKEN} `, base64(IN_FILE), "\n"));
  const property = fc.property(fc.array(piece), (pieces) => {
    const text = pieces.join("");
    const masked = mask(text);
    for (const secret of [IN_FILE, OTHER, TOKEN]) expect(masked).not.toContain(secret);
    expect(mask(masked)).toBe(masked);
    expect(restore(masked, text, masker)).toBe(text);
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test("a file gets back only the value that it holds, though another has the same name", () => {
  const input = { content: `${mask(IN_FILE)} ${mask(OTHER)}` };
  expect(restore(input, `key=${IN_FILE}`, masker)).toEqual({ content: `${IN_FILE} ${mask(OTHER)}` });
});

test("the pieces of a value on both sides of the client's cut are masked", () => {
  const cut = "\n\n... [20012 characters truncated] ...\n\n";
  const masked = mask(`a ${IN_FILE.slice(0, 12)}${cut}${IN_FILE.slice(-9)} b`);
  expect(masked.replace(/\[masked:\w+:\w{6}\]/g, "*")).toBe(`a *${cut}* b`);
});

const maskingOnly = (value, text) =>
  maskText(text, { values: addKnownValues(new Map(), [{ name: "KEY", value }]), salt: "" }).replace(
    /\[masked:KEY:\w{6}\]/g,
    "#",
  );
const SIGNS = "Hc6+Ld$F5@g/Jé==";
const inUrl = (password) => Object.assign(new URL("postgres://app@db"), { password }).password;

test.each([
  ["Node's URL", inUrl(SIGNS)],
  ["lower-case escapes", "Hc6%2bLd%24F5%40g%2fJ%c3%a9%3d%3d"],
  ["Python's JSON", "Hc6+Ld$F5@g/J\\u00e9=="],
  ["Python's bytes", "Hc6+Ld$F5@g/J\\xc3\\xa9=="],
  ["a shell", "Hc6\\+Ld\\$F5\\@g/Jé\\=\\="],
  ["HTML", "Hc6&#43;Ld$F5@g&#x2F;Jé&#x3D;&#x3D;"],
])("a value is masked with the signs that %s escapes", (_how, spelled) => {
  expect(maskingOnly(SIGNS, `a ${spelled} b Hc6-Ld-F5`)).toBe("a # b Hc6-Ld-F5");
});

test("a value with a long row of backslashes is masked, however many of them are doubled", () => {
  const withRow = (length) => `a-b${"\\".repeat(length)}+Rt4`;
  expect([30, 45, 60].map((length) => maskingOnly(withRow(30), withRow(length)))).toEqual(["#", "#", "#"]);
  // With a pattern for each backslash, this near miss would never end.
  expect(maskingOnly(withRow(30), `a-b${"\\".repeat(45)} end`)).toMatch(/ end$/);
});

test.each([3, 30, 45, 50])("a value is masked in wrapped base64, %i characters into it", (offset) => {
  const wrapped = base64(`${"u".repeat(offset)}:${madeUp(48)}`).replace(/.{76}/g, "$&\n");
  const masked = maskingOnly(madeUp(48), wrapped);
  expect(masked.split("\n")).toHaveLength(wrapped.split("\n").length);
  const left = masked.replace(/\[masked:KEY.base64:\w{6}\]|\n/g, "");
  expect(left.length).toBeLessThan(base64("u".repeat(offset)).length + 8);
});

const DRAWN = "q7Rw2LxZ9pVt4KbN8sYd3HfM6";
const PHRASE = "correct-horse-battery-staple";
const PREFIXED = `acme-live-api03-${DRAWN}`;

test.each([
  ["pytest", DRAWN, "assert 'q7Rw2LxZ9pVt...KbN8sYd3HfM6' == ''", "assert '#...#' == ''"],
  ["pytest, in a dict", DRAWN, "{'key': 'q7Rw2LxZ...ost': 'db'}", "{'key': '#...ost': 'db'}"],
  ["unittest", DRAWN, "'q7Rw2Lx[12 chars]d3HfM6' != ''", "'#[12 chars]#' != ''"],
  ["a table", DRAWN, "| q7Rw2LxZ9… |", "| #… |"],
  ["head -c", DRAWN, "q7Rw2LxZ9pVt4KbN8s\n", "#\n"],
  ["cut, in a UUID", "7c1e2a90-55d1-4f0b-9a3e-0c7d1b2e9f44", "7c1e2a90-55d1\n", "#\n"],
  ["a wrapped line", DRAWN, "q7Rw2LxZ9pVt\n  4KbN8sYd3HfM6", "#\n  #"],
  ["a program that shows both ends of a phrase", PHRASE, "'correct-hors...ttery-staple'", "'#...#'"],
  ["a program that keeps the prefix", PREFIXED, "acme-live-api03-q7Rw2LxZ...", "#..."],
])("a value is masked when it is cut short by %s", (_how, value, text, masked) => {
  expect(maskingOnly(value, text)).toBe(masked);
});

test.each([
  ["the prefix of its kind", PREFIXED, "KEY=acme-live-api03-... or acme-live-api03-xxxxxxxx"],
  ["the words of a phrase", PHRASE, "correct... the correct-horse-battery package, a staple"],
  ["the project's name", `myproject${DRAWN}`, "Building myproject..."],
  ["a token's header", jwt({ sub: "a" }), `${jwt({ sub: "a" }).split(".")[0]}...`],
  ["the first line of a key", PEM, "-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----\n"],
  ["a name", "ShopFlow#2024x", "Starting ShopFlow... and ShopFlow#2024"],
  ["the prefix of Google's keys", `AIzaSy${DRAWN}`, "KEY=AIzaSy..."],
  ["counting", "0123456789abcdef".repeat(2), "const HEX = '0123456789abcdef'; card ****abcdef"],
  ["a hash's parameters", `$argon2id$v=19$m=65536,t=3,p=4$${DRAWN}`, "$argon2id$v=19$m=65536,t=3,p=4$other"],
  ["a signature's scope", `sv=2022-11-02&ss=bfqt&srt=sco&sig=${DRAWN}`, "sv=2022-11-02&ss=bfqt&srt=sco&sig=other"],
  ["an id", `7c1e2a90-55d1-4f0b-9a3e-0c7d1b2e9f44:${DRAWN}`, "key 7c1e2a90-55d1-4f0b-9a3e-0c7d1b2e9f44"],
  ["padding", `AAAAAAAAAAAA${DRAWN}`, "AAAAAAAAAAAA..."],
  ["a few characters", DRAWN, "q7Rw2LxZ and HfM6"],
])("%s, which a value shares with ordinary text, is no piece of it", (_what, value, text) => {
  expect(maskingOnly(value, `${value} ${text}`)).toBe(`# ${text}`);
});

test("a public key is not masked for what it shares with the lines of its private key", () => {
  const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const secret = privateKey.export({ type: "pkcs1", format: "pem" });
  const shared = publicKey.export({ type: "spki", format: "pem" });
  for (const secrets of [secretsOfFile(secret, "/keys/id_rsa"), [{ name: "KEY", value: secret }]]) {
    const knowing = { values: addKnownValues(new Map(), secrets), salt: "" };
    expect(maskText(secret.split("\n")[3], knowing)).toMatch(PLACEHOLDER);
    expect(maskText(shared, knowing)).toBe(shared);
  }
});

test("the tag says nothing without the salt", () => {
  expect(maskText(IN_FILE, { ...masker, salt: "other" })).not.toBe(mask(IN_FILE));
});

test("a placeholder is noticed at any depth, escaped or bare", () => {
  const placeholder = mask(IN_FILE);
  for (const text of [placeholder, placeholder.replace(/[[\]]/g, "\\$&"), `x ${placeholder.slice(1, -1)} y`])
    expect(placeholdersIn({ edits: [{ text }] })).toHaveLength(1);
  expect(
    placeholdersIn("[masked] [masked:email] [masked:field:reason] masked:true unmasked:value:string [masked:NAME:tag]"),
  ).toEqual([]);
});

test("a result keeps its identity unless it changes, and an image is not searched", () => {
  const result = { lines: ["a", 1, null], file: { type: "image", base64: ` ${TOKEN} ` } };
  expect(mapStrings(result, mask)).toBe(result);
  expect(mapStrings({ lines: [TOKEN] }, mask).lines[0]).toMatch(PLACEHOLDER);
});

test("ten megabytes with a secret in each line are masked", () => {
  const line = `a line of output with ${IN_FILE} in the middle of it, and more words that make it a long one\n`;
  const count = Math.ceil(1e7 / line.length);
  expect(mask(line.repeat(count)) === mask(line).repeat(count)).toBe(true);
});
