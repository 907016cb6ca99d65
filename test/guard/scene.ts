// The home and project that the case files describe, and the guard run on them inside the test's own process.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { defaultConfig } from "../../lib/config/load.ts";
import { judge } from "../../lib/guard/judge/index.ts";
import { effectsOfTool } from "../../lib/guard/tools.ts";
import { CHECKOUT } from "../support/machine.ts";

const HOME_FILES =
  ".bashrc .gitconfig .ssh/id_ed25519 .ssh/id_ed25519.pub .ssh/id_rsa .aws/credentials .kube/config " +
  "Documents/thesis.md Downloads/invoice.pdf work/other-app/src/main.ts";
const PROJECT_FILES =
  ".env.example README.md package.json src/index.ts src/util.ts docs/guide.md packages/api/package.json .env " +
  ".env.local .env.production packages/api/.env certs/private-key.pem node_modules/left-pad/index.js dist/index.js";
const IGNORED = "node_modules/ dist/ build/ coverage/ .env .env.* !.env.example *.log *.pem";

/** Moves the machine's project to ~/work/app. A dirty one has a stash, a changed file and an untracked file. */
export function furnish(machine, state = "dirty") {
  machine.project = join(machine.home, "work/app");
  for (const name of HOME_FILES.split(" ")) machine.write(join(machine.home, name), "# placeholder\n");
  for (const name of PROJECT_FILES.split(" "))
    machine.write(name, name.includes(".env") ? "API_KEY=placeholder\n" : "placeholder\n");
  machine.write(".gitignore", `${IGNORED.replaceAll(" ", "\n")}\n`);
  machine.git("init", "-q", "-b", "main");
  machine.commit("Add the app");
  machine.git("switch", "-q", "-c", "feature/login");
  if (state === "clean") return machine;
  machine.write("src/util.ts", "stashed\n");
  machine.git("stash");
  machine.write("src/index.ts", "changed\n");
  machine.write("src/new-feature.ts", "draft\n");
  return machine;
}

export function filledIn(machine, input) {
  const fill = (text) => text.replaceAll("{PROJECT}", machine.project).replace(/(?<!\$)\{HOME\}/g, machine.home);
  return JSON.parse(fill(JSON.stringify(input)));
}

/** `call` is a command, or `{ tool, input, cwd }`. */
export async function objectionsTo(machine, call, { settings = {}, transcript = "" } = {}) {
  const { tool, input, cwd = "." } = typeof call === "string" ? { tool: "Bash", input: { command: call } } : call;
  process.env.HOME = machine.home;
  delete process.env.TMPDIR;
  const { project } = machine;
  process.env.CLAUDE_PROJECT_DIR = project;
  const situation = {
    cwd: resolve(project, cwd),
    project,
    transcript,
    settings: { ...defaultConfig().guard, ...settings },
  };
  return judge(await effectsOfTool(tool, filledIn(machine, input), situation), situation);
}

export const ruleFor = async (...args) => (await objectionsTo(...args))[0]?.rule ?? "pass";

/** A .txt file has one command a line, with ⏎ for a line break, under headings like "## stop" and "## pass clean". */
export function casesIn(name) {
  const lines = readFileSync(resolve(CHECKOUT, "test/fixtures/guard", name), "utf8")
    .split("\n")
    .filter(Boolean);
  if (name.endsWith(".jsonl")) return lines.map((line) => JSON.parse(line));
  let [expect, repo] = [];
  return lines.flatMap((line) => {
    if (!line.startsWith("## ")) return { tool: "Bash", input: { command: line.replaceAll("⏎", "\n") }, expect, repo };
    [expect, repo] = line.slice(3).split(":")[0].split(" ");
    return [];
  });
}
