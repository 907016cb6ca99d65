import { generateKeyPairSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { lintSource } from "@secretlint/core";
import { creator, rules } from "@secretlint/secretlint-rule-preset-recommend";
import fc from "fast-check";
import { expect, test } from "vitest";
import { redact } from "../../lib/secrets/redact.ts";

// Made up at run time, so that no scanner takes this file for a leak.
const random = (length) => "q7Zp2Kx9Vb4Nm8Rt".repeat(20).slice(0, length);
const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
const PEM = privateKey.export({ type: "pkcs1", format: "pem" });

const KNOWN_TO_SECRETLINT = [
  `sk-ant-api03-${random(93)}AA`,
  `sk-proj-${random(74)}T3BlbkFJ${random(74)}`,
  `sk-${random(20)}T3BlbkFJ${random(20)}`,
  ...["ghp", "gho", "ghu", "ghs", "ghr"].map((prefix) => `${prefix}_${random(36)}`),
  `github_pat_${random(82)}`,
  `npm_${random(36)}`,
  `xoxb-1234567890-${random(24)}`,
  `https://hooks.slack.com/services/T${random(8)}/B${random(8)}/${random(24)}`,
  `SG.${random(22)}.${random(43)}`,
  `shpat_${random(32)}`,
  `lin_api_${random(40)}`,
  `ops_${btoa(JSON.stringify({ secretKey: random(99) }))}`,
  `AWS_SECRET_ACCESS_KEY=${random(40)}`,
  `https://admin:${random(12)}@example.com/`,
  `https://${random(40)}:x-oauth-basic@github.com/a/b`,
  ...["postgres", "mysql", "mongodb+srv"].map((scheme) => `${scheme}://app:${random(14)}@db.example.com:5432/main`),
  PEM,
];

async function findings(content) {
  const config = { rules: [{ id: "preset", rule: creator }] };
  return (await lintSource({ source: { content, filePath: "/a.txt", contentType: "text" }, options: { config } }))
    .messages;
}

test.each(KNOWN_TO_SECRETLINT.map((text) => [text.slice(0, 14), text]))(
  "what secretlint finds in %s… is removed",
  async (_, text) => {
    expect(await findings(text)).not.toEqual([]);
    expect(await findings(redact(text).replaceAll("[redacted]", "${SECRET}"))).toEqual([]);
    expect(redact(text)).not.toContain(random(8));
  },
);

test("the samples cover secretlint's preset, but for its rules on key files and on comments", async () => {
  const hit = new Set((await Promise.all(KNOWN_TO_SECRETLINT.map(findings))).flat().map(({ ruleId }) => ruleId));
  const missed = rules.map(({ meta }) => meta.id).filter((id) => !hit.has(id));
  expect(missed).toEqual(["@secretlint/secretlint-rule-gcp", "@secretlint/secretlint-rule-filter-comments"]);
});

/** One case in each line. § stands for a password, ¤ for a generated key, and ⏎ for a line end. */
const casesOf = (name) =>
  readFileSync(join(import.meta.dirname, `../fixtures/secrets/${name}.txt`), "utf8")
    .trimEnd()
    .split("\n");
const PASSWORDS = ["hunter2-Xy9", "Tr0ub4dor!3", "Winter2031!", "s3cr3tpa55", "xK9$mQ2vLp7w"];
const KEYS = [
  random(32),
  `${random(18)}_${random(12)}-Q`,
  "9c4e1b7a".repeat(4),
  "3f2b8c1e-7a4d-4e9b-b6f0-1c2d3e4f5a6b",
];

test.each(casesOf("must-go"))("%s", (template) => {
  for (const secret of template.includes("§") ? [...PASSWORDS, KEYS[0]] : KEYS) {
    for (const lineEnd of ["\n", "\r\n"]) {
      const once = redact(template.replace(/[§¤]/g, () => secret).replaceAll("⏎", lineEnd));
      for (const part of [secret.slice(0, 5), secret.slice(-4)]) expect(once).not.toContain(part);
      expect(redact(once)).toBe(once);
    }
  }
});

test.each(casesOf("must-stay"))("%s stays as it is", (line) => {
  const text = line.replaceAll("⏎", "\n");
  expect(redact(text)).toBe(text);
});

test.each([
  ["DB_PASSWORD=swordfish npm start", "DB_PASSWORD=[redacted] npm start"],
  ["  password: swordfish # old", "  password: [redacted] # old"],
  ['passphrase = "copper lantern drifts slowly"', 'passphrase = "[redacted]"'],
  ["My password is copper-lantern-drifts, I think.", "My password is [redacted], I think."],
  ["PIN_CODE=1 DB_PASSWORD=48151623", "PIN_CODE=1 DB_PASSWORD=[redacted]"],
  ["(token: hunter2-Xy9), then", "(token: [redacted]), then"],
])("only the secret of %j goes", (text, expected) => expect(redact(text)).toBe(expected));

test("a private key goes whole: escaped, encrypted or cut short", () => {
  const encrypted = privateKey.export({ type: "pkcs1", format: "pem", cipher: "aes-128-cbc", passphrase: "x" });
  expect(redact(`a ${encrypted}b`)).toBe("a [redacted]\nb");
  expect(redact(JSON.stringify({ key: PEM }))).toBe(String.raw`{"key":"[redacted]\n"}`);
  expect(redact(`${PEM.slice(0, 200)} and so on`)).toBe("[redacted] and so on");
});

test("a token is removed whatever surrounds it, and redacting twice changes nothing", () => {
  const edge = fc.constantFrom(" ", "\n", '"', "'", "=", "(", "`", "\\n", "%20", "é");
  const property = fc.property(
    fc.string(),
    edge,
    fc.constantFrom(...KNOWN_TO_SECRETLINT.slice(0, 10)),
    fc.string(),
    (a, gap, token, b) => {
      const once = redact(`${a}${gap}${token} ${b}`);
      expect(once).not.toContain(random(8));
      expect(redact(once)).toBe(once);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 1000 });
});

test.each(["a", "://a:", "token=", "eyJ", "eyJ-", "-----BEGIN PRIVATE KEY-----", "curl ", "bearer ", 'password="'])(
  "a megabyte of %j is got through",
  (piece) => expect(redact(`${piece.repeat(1e6 / piece.length)} the end`)).toMatch(/end$/),
);
