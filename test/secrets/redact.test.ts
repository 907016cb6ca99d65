import { generateKeyPairSync } from "node:crypto";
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

test.each([
  "DB_PASSWORD=§ npm start",
  'export API_KEY="§ with spaces"',
  '{"client_secret": "§", "a": 1}',
  String.raw`{\"accessToken\":\"§\"}`,
  "password: §",
  'CURL_OPTS="-u a:§"',
  "root:§@tcp(db:3306)/shop",
  'const apiKey: string = "§";',
  'DB_PASSWORD: str = "§"',
  "DB_PASSWORD=Xk(§",
  "postgres://app:2024#§@db",
  "postgres://me@corp:Xk(§@db",
  'STRIPE_KEY = "§"',
  "PASS=§",
  'dbPass = "§"',
  "API_KEY_OPENWEATHER=§",
  'SECRET_KEY = b"§"',
  "<password>§</password>",
  "CREATE USER app WITH PASSWORD '§';",
  "ENV API_KEY §",
  "aws configure set aws_secret_access_key §",
  "docker login -u me -p § registry",
  "- name: DB_PASSWORD\n  value: §",
  "//registry.example.com/:_authToken=§",
  "**Password:** `§`",
  "SECRET_KEY_BASE=§",
  "STRIPE_KEY=§",
  "const apiKey = '§';",
  "Server=db;User=sa;Pwd=§;Port=1",
  "redis://:§@cache:6379",
  "postgres://app:p@§/#@db/main",
  "https://api.example.com/?a=1&access_token=§&b=2",
  "curl -H 'Authorization: Bearer §' x",
  "curl -u admin:§ x",
  "mysql -u root -p§ shop",
  "login --password §",
  "Cookie: session=§",
  "the password is §",
  `AKIA${"Q7ZP".repeat(4)} token=§`,
])("%s", (template) => {
  expect(redact(template.replace("§", "hunter2-Xy9"))).not.toMatch(/hunter2|Xy9|spaces|Q7ZP/);
});

test.each([
  "max_tokens=1000 and TOKEN_URL=https://example.com/token",
  "Unexpected token: export",
  "password: string;",
  "docker run -u 1000:1000 app && git push -u origin HEAD:main",
  "Fix the reset password: it must expire",
  "FAIL test_login_password: AssertionError",
  "Unexpected token: '}'",
  "the token is base64 encoded",
  "docker run --name mysql -p3306:3306 mysql",
  "--- PASS: TestLogin",
  "const token = await getToken();",
  "API_KEY=$API_KEY, or API_KEY=${KEY}, or API_KEY=<your key>",
  "secret = process.env.SECRET",
  "if (password === other) {",
  "https://example.com:8080/@scope/pkg and git@github.com:a/b.git",
  "commit 9c4e1b7a02d35f68e0a1c2b3d4e5f60718293a4b in src/task-runner-with-a-very-long-name-indeed-yes.ts",
  "tests/test_token.py::test_refresh FAILED",
  "PWD=/home/dev, and the token is expired",
])("%j stays as it is", (text) => expect(redact(text)).toBe(text));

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
