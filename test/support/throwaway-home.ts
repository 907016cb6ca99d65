// Code that a test imports must not see this machine's home or secrets, or the client that may have started the tests.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

for (const name of Object.keys(process.env)) {
  if (/^(CLAUDE|ANTHROPIC|XDG_|GIT_|BATON_)|KEY|TOKEN|SECRET|PASS|AUTH|CRED/.test(name)) delete process.env[name];
}
const home = mkdtempSync(join(tmpdir(), "baton-home-"));
process.env.HOME = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));
