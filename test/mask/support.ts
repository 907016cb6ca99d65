import { join } from "node:path";
import { expect } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { scriptedModel } from "../support/model.ts";

// Made up at run time, so that no scanner takes these files for a leak.
export const madeUp = (length, seed = 0) => "q7Zp2Kx9Vb4Nm8RtW3yHc6LdF5gJ".repeat(9).slice(seed, seed + length);
export const IN_FILE = `f${madeUp(11, 3)}$&x${madeUp(8, 17)}`;
export const IN_ENVIRONMENT = `e${madeUp(23, 9)}`;
export const TOKEN = `ghp_${madeUp(36, 5)}`;
export const SECRETS = [IN_FILE, IN_ENVIRONMENT, TOKEN];
export const PLACEHOLDER = /\[masked:[\w.-]+:\w{6}\]/;

/** A project with one secret in .env and one in the environment. */
export function withSecrets(machine) {
  machine.write(".gitignore", ".env\n");
  machine.write(".env", `PORT=3000\nDB_PASSWORD='${IN_FILE}'\n`);
  machine.env.DEPLOY_TOKEN = IN_ENVIRONMENT;
  return machine;
}

export async function maskedScene({ runtime, scope = "user", flags = [] } = {}) {
  const machine = withSecrets(freshMachine({ runtime }));
  if (scope) await machine.installShared(scope, ...flags);
  const model = scriptedModel();
  const transcripts = () =>
    machine.files(join(machine.home, ".claude/projects")).filter((path) => path.endsWith(".jsonl"));
  const records = () => transcripts().flatMap((path) => machine.read(path).split("\n"));
  return {
    machine,
    model,
    records,
    /** One step for each call. */
    will: (...calls) => model.script.push(...calls.map((call) => ({ tools: [call] }))),
    placeholder: (name) => new RegExp(`\\[masked:${name}:\\w{6}\\]`).exec(model.last())?.[0],
    /** The surroundings of each secret in a request or a transcript record. */
    leaks: () =>
      [...model.requests.map(({ body }) => JSON.stringify(body)), ...records()].flatMap((text) =>
        SECRETS.filter((secret) => text.includes(secret)).map(
          (secret) =>
            `${text.slice(0, 200)} … ${text.slice(Math.max(0, text.indexOf(secret) - 200), text.indexOf(secret) + 9)}`,
        ),
      ),
  };
}

/** The line that `leakyLine` makes has arrived, with each secret masked and the words around it whole. */
export function expectMasked(text, route) {
  const names = ["DB_PASSWORD", "DEPLOY_TOKEN", "GitHub-token"].map((name) => `\\[masked:${name}:\\w{6}\\]`);
  expect(text, route).toMatch(new RegExp(`${route} saw ${names.join(" ")} and went on`));
}

export const leakyLine = (route) => `${route} saw ${SECRETS.join(" ")} and went on`;
