import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { holdsSecret, secretsOfFile, secretsOfVariable } from "../../lib/secrets/file-secrets.ts";
import { findSecretFiles } from "../../lib/secrets/project-secret-files.ts";
import { IN_ENVIRONMENT, IN_FILE, madeUp, withSecrets } from "../mask/support.ts";
import { freshMachine } from "../support/fresh.ts";
import { COPY_RUNTIMES } from "../support/machine.ts";
import { Terminal } from "../support/terminal.ts";

const KEY = madeUp(24);
const valuesOf = (secrets) => secrets.map(({ value }) => value);

test.each([
  ["OPENAI_API_KEY", KEY, KEY],
  ["PGPASSWORD", "Winter2031!", "Winter2031!"],
  ["SESSION_SECRET", "copper-lantern-secret-drifts", "copper-lantern-secret-drifts"],
  ["GH_PAT", KEY, KEY],
  ["PIN_PASSWORD", "83920174", "83920174"],
  ["DATABASE_URL", `postgres://app:${KEY}@db/shop`, KEY],
  ["REDIS_URL", "redis://:w%40ter-f4ll9@cache", "w@ter-f4ll9"],
  ["ALERT_WEBHOOK_URL", `https://example.invalid/hooks/${KEY}`, KEY],
  ["NODE_URL", `https://example.invalid/v2/${KEY}`, KEY],
  ["CONFIG", `{"apiKey":"${KEY}"}`, KEY],
  ["ANYTHING", `ghp_${madeUp(36)}`, `ghp_${madeUp(36)}`],
])("%s holds a secret", (name, value, secret) => expect(valuesOf(secretsOfVariable(name, value))).toContain(secret));

test.each([
  ["DB_PASSWORD", "postgres"],
  ["DB_PASSWORD", "password123"],
  ["DB_PASSWORD", "x7$k"],
  ["DB_PASSWORD", "20310528"],
  ["JWT_SECRET", "e2e-test-secret-do-not-use-in-production"],
  ["API_KEY", "your-api-key-here"],
  ["DATABASE_URL", "postgres://postgres:postgres@localhost/shop"],
  ["DATABASE_URL", "postgres://acmeshop2031:acmeshop2031@localhost/shop"],
  ["DB_PASSWORD", "acmecommerce"],
  ["NEXT_PUBLIC_API_KEY", KEY],
  ["GITHUB_SHA", "9c4e1b7a".repeat(5)],
  ["PWD", "/Work/Shop2031"],
  ["SSH_AUTH_SOCK", `/tmp/ssh-${KEY}/agent.7`],
  ["CLAUDE_CODE_SESSION_ID", "3f2b8c1e-7a4d-4e9b-b6f0-1c2d3e4f5a6b"],
  ["GOOGLE_APPLICATION_CREDENTIALS", "/etc/gcp/sa-2031.json"],
  ["CLAUDE_CODE_MAX_OUTPUT_TOKENS", "32000000"],
  ["TOKENIZERS_PARALLELISM", "disabled"],
])("%s=%s does not", (name, value) => expect(secretsOfVariable(name, value)).toEqual([]));

test.each([
  `API_KEY=${KEY}`,
  `\uFEFFAPI_KEY=${KEY}\r\nPORT=3000\r\n`,
  `\n\n  export api_key = "${KEY}"  # the live one\n`,
  `API_KEY='${KEY}'\r\n`,
  `API_KEY=${KEY} # it's live\n`,
  `RELEASED=${"9c4e1b7a".repeat(5)}\nGOOGLE_SHEET=${madeUp(44, 1)}\nAPI_KEY=${KEY}`,
  `DB_URL=postgres://a:b@db/shop2031x\nDB_PASSWORD=shop2031x\nAPI_KEY=${KEY}`,
  `# API_KEY=${KEY}\n`,
  Buffer.from(`\uFEFFAPI_KEY=${KEY}\r\n`, "utf16le").toString(),
  `NOTE="two\nlines"\nMAILER=${KEY}\nSTRIPE_PRICE=price_${madeUp(24, 2)}\nCLIENT_ID=${madeUp(24, 3)}\n`,
  `DB_USER=shopapp2031\nDB_PASSWORD=shopapp2031\nAPI_KEY=${KEY}`,
])("a .env file is read as people save it (%#)", (text) =>
  expect(valuesOf(secretsOfFile(text, ".env"))).toEqual([KEY]),
);

test.each([
  [".npmrc", `//registry.example.invalid/:_authToken=${KEY}\n`],
  ["secrets.yaml", `db:\n  host: db1\n  password: ${KEY}\n`],
  ["prod.tfvars", `region = "eu-west-1"\ndb_password = "${KEY}"\n`],
  [".mcp.json", JSON.stringify({ env: { SERVICE_TOKEN: KEY } })],
  ["local_settings.py", `SECRET_KEY = "${KEY}"\nPASSWORD = os.environ["DB_PASSWORD2"]\nTOKEN_TTL = 36000000\n`],
  ["database.yml", `dev:\n  username: shop2031x\n  password: shop2031x\nlive:\n  password: ${KEY}\n`],
  ["database.yml", `a:\n  password: <%= ENV["DB_PASSWORD"] %>\nb:\n  password: postgres\nc:\n  password: ${KEY}\n`],
  ["settings.ini", `\uFEFF; local\r\n[db]\r\n\r\nPassword = ${KEY}\r\nrevision = ${"9c4e1b7a".repeat(5)}\r\n`],
  ["wp-config.php", `<?php\ndefine( 'DB_PASSWORD', '${KEY}' );\n`],
  ["master.key", `${KEY}\n`],
])("%s gives its secret", (name, text) => expect(valuesOf(secretsOfFile(text, name))).toEqual([KEY]));

test("a bare value with a # is known as a shell reads it and as dotenv does", () => {
  expect(valuesOf(secretsOfFile(`SMTP_PASS=${KEY}#p2L`, ".env"))).toEqual([`${KEY}#p2L`, KEY]);
});

test("a password that is the project's name is no secret", () => {
  expect(secretsOfFile("DB_PASSWORD=shop2031x", "/work/other/.env")).toHaveLength(1);
  expect(secretsOfFile("DB_PASSWORD=shop2031x", "/work/shop2031x/.env")).toEqual([]);
});

test("the files above a package, and those of a worktree's main checkout, are found", () => {
  const machine = freshMachine();
  const files = [".env", "apps/api/.env"].map((path) => machine.write(path, ""));
  machine.git("worktree", "add", "-q", "../second");
  for (const folder of [join(machine.project, "apps/api"), join(machine.root, "second")])
    expect(findSecretFiles(folder, folder, 100).sort()).toEqual(files);
});

test("settings and public keys are no secret, and a private key is one", () => {
  const { privateKey, publicKey } = generateKeyPairSync("ed25519");
  expect(holdsSecret("PORT=3000\nDB_PASSWORD=postgres\nAPI_KEY=\n", ".env.development")).toBe(false);
  expect(holdsSecret(publicKey.export({ type: "spki", format: "pem" }), "a.pem")).toBe(false);
  expect(holdsSecret(privateKey.export({ type: "pkcs8", format: "pem" }), "a.pem")).toBe(true);
});

test("a project's secret files are found, but not templates, fixtures or other people's", () => {
  const machine = freshMachine({ git: false });
  const secret = [".env", ".env.production", "apps/web/.env.local", "config/master.key", "secrets/db", "src/a/b/.env"];
  const other = [".env.example", "env.ts", "node_modules/a/.env", "test/fixtures/.env", "src/secrets/redact.ts"];
  for (const path of [...secret, ...other]) machine.write(path, "");
  const found = (cwd, most) =>
    findSecretFiles(machine.project, cwd, most).map((path) => relative(machine.project, path));
  expect(found(machine.project, 100).sort()).toEqual(secret);
  expect(found(join(machine.project, "src/a/b"), 2).sort()).toEqual([".env", ".env.production", "src/a/b/.env"]);
});

test("a config file counts where git ignores it, or where there is no git", async () => {
  const names = ["setenv.sh", ".vscode/launch.json", "profiles.yml", "config.ini"];
  const listed = async (machine) => {
    for (const name of [...names, "shared.yml", "report.json"]) machine.write(name, "");
    machine.write(".gitignore", [...names, "report.json"].join("\n"));
    const { secretFiles } = JSON.parse((await machine.baton(["mask"])).stdout);
    return secretFiles.map((path) => relative(machine.project, path)).sort();
  };
  expect(await listed(freshMachine())).toEqual(names.toSorted());
  expect(await listed(freshMachine({ git: false }))).toEqual([...names, "shared.yml"].sort());
});

test("hidden folders and examples are searched last, and an example counts unless git tracks it", async () => {
  const machine = freshMachine();
  const secret = [".deploy/.env", "examples/new/.env", "examples/own/.env", "src/a/.env"];
  machine.write("examples/shared/.env", "");
  machine.commit("Add an example");
  for (const name of [...secret, ".venv/.env", ".git/.env"]) machine.write(name, "");
  machine.write(".gitignore", "examples/own/.env\n");
  const { secretFiles } = JSON.parse((await machine.baton(["mask"])).stdout);
  expect(secretFiles.map((path) => relative(machine.project, path)).sort()).toEqual(secret);
  expect(findSecretFiles(machine.project, machine.project, 3)).toEqual([join(machine.project, "src/a/.env")]);
});

async function maskedIn(machine) {
  const input = JSON.stringify({ root: machine.project, cwd: machine.project, named: [] });
  const { stdout } = await machine.baton(["mask", "for-mod"], { input, env: { CLAUDE_PLUGIN_ROOT: "/mod" } });
  return JSON.parse(stdout).values;
}

test.each([
  [".aws/credentials", `[default]\naws_secret_access_key = ${KEY}\n`],
  [".pgpass", `db.internal:5432:app:app:${KEY}\n`],
  [".netrc", `machine api.example.com\n  login me\n  password ${KEY}\n`],
  [".kube/config", `users:\n- name: me\n  user:\n    token: ${KEY}\n`],
  [".m2/settings.xml", `<server><username>me</username><password>${KEY}</password></server>`],
])("the login in ~/%s is an own secret", async (name, text) => {
  const machine = freshMachine();
  machine.write(join(machine.home, name), text);
  expect((await maskedIn(machine)).map(([value]) => value)).toContain(KEY);
});

test.each([
  [".pgpass", (name) => `localhost:5432:*:${name}:stock_service2\n`],
  [".pgpass", (name) => `localhost:5432:${name}:me:stock_service2\n`],
  [".netrc", (name) => `machine localhost login ${name} password stock_service2\n`],
  [".git-credentials", (name) => `https://${name}:stock_service2@git.example.com\n`],
  ["settings.xml", (name) => `<username>${name}</username><password>stock_service2</password>`],
])("in %s, a password that is also the user's or the database's name is no secret", (file, textWith) => {
  expect(secretsOfFile(textWith("me"), file).map(({ value }) => value)).toEqual(["stock_service2"]);
  expect(secretsOfFile(textWith("stock_service2"), file)).toEqual([]);
});

test.each([
  "Standard_E4ds_v5",
  "Pixel_7_Pro_API_34",
  "AES256-GCM-SHA384",
  "feature/JIRA-12-v2",
  "i-0a1b2c3d4e5f67890",
  "MyApp-Prod-2024a",
  "GP_Gen5_2vCore_v2",
  "iPhone15Pro-iOS17",
  "x86_64-w64-MinGW32",
  "ViT-B-16-SigLIP2",
  "tblUserData_2024Q1",
  "myOrg/k8sApp-v2x",
])("%s in .env is a setting", (value) =>
  expect(secretsOfFile(`A=${value}\nB=Zr81kdLq02mxPa77\n`, ".env").map(({ name }) => name)).toEqual(["B"]),
);

test.each(["Zr81+kdLq02/mxPa", "k9Xv_3TqL8wZ-r2Nb7", "u7/Qe2RtxB9mKd4w"])("%s in .env is a key", (value) =>
  expect(secretsOfFile(`MAILER=${value}\n`, ".env")).toEqual([{ name: "MAILER", value }]),
);

test("a password that the committed template has too is no secret, unless it is a generated one", async () => {
  const machine = freshMachine();
  const shared = `TEST_PASSWORD=testpass123\nAPI_KEY=${KEY}\n`;
  machine.write(".env.example", shared);
  machine.write(
    ".env.local",
    `${shared}DB_PASSWORD=harbour2031\nS3_KEY=exports/2026/invoices.csv\nPAY_SK=Zr81kdLq02mxPa77Tg\n`,
  );
  const names = async () => [...new Set((await maskedIn(machine)).map(([, name]) => name.split(".")[0]))];
  expect(await names()).toEqual(["TEST_PASSWORD", "API_KEY", "DB_PASSWORD", "PAY_SK"]);
  machine.git("add", ".env.example");
  machine.git("commit", "-m", "Add the template");
  expect(await names()).toEqual(["API_KEY", "DB_PASSWORD", "PAY_SK"]);
  machine.write(".env.example", machine.read(".env.local"));
  expect(await names()).toEqual(["API_KEY", "DB_PASSWORD", "PAY_SK"]);
});

test("only the mod gets the values from the command", async () => {
  const machine = withSecrets(freshMachine());
  const input = JSON.stringify({ root: machine.project, cwd: machine.project, named: [] });
  const printed = async (args, env) => (await machine.baton(["mask", ...args], { input, env })).stdout;
  expect(await printed(["for-mod"], { CLAUDE_PLUGIN_ROOT: "/mod" })).toContain(IN_FILE);
  expect(await printed(["for-mod"])).toBe("");
  expect(await printed([], { CLAUDE_PLUGIN_ROOT: "/mod" })).not.toContain(IN_FILE);
});

test.each(COPY_RUNTIMES)(
  "on %s, own values reach nothing that Baton stores, whatever surrounds them",
  async (runtime) => {
    const machine = withSecrets(freshMachine({ runtime }));
    execFileSync("mkfifo", [join(machine.project, ".env.local")]);
    const terminal = await Terminal.open(machine);
    await terminal.turn(`Try ${IN_FILE} and then x${IN_ENVIRONMENT}x please`, `I tried ${IN_FILE} twice.`);
    await terminal.quit();
    const stored = machine
      .files(machine.state)
      .map((path) => machine.read(path))
      .join();
    expect(stored).toContain("Try [redacted] and then x[redacted]x please");
    for (const secret of [IN_FILE, IN_ENVIRONMENT]) expect(stored).not.toContain(secret);
  },
);
