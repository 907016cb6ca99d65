// The home and project that the case files describe, and the guard run on them inside the test's own process.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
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

// Put together here, so that no scanner takes this file for a leak.
export const SECRET = ["q8Zr4LmT0vXw7NbK", "2pYd9HsF3jGc6EuA"].join("");

/** Runs `work` with nothing of this machine's environment. */
async function withEnvironment(variables, work) {
  const replace = (wanted) => {
    for (const name of Object.keys(process.env)) delete process.env[name];
    Object.assign(process.env, wanted);
  };
  const before = { ...process.env };
  replace(variables);
  try {
    return await work();
  } finally {
    replace(before);
  }
}

/** `call` is a command, or `{ tool, input, cwd, env }`. */
export function objectionsTo(machine, call, { settings = {}, transcript = "", env = call.env } = {}) {
  const { tool, input, cwd = "." } = typeof call === "string" ? { tool: "Bash", input: { command: call } } : call;
  const { project, home } = machine;
  const situation = {
    cwd: resolve(project, filledIn(machine, cwd)),
    project,
    transcript,
    settings: { ...defaultConfig().guard, ...settings },
  };
  const variables = {
    PATH: process.env.PATH,
    HOME: home,
    CLAUDE_PROJECT_DIR: project,
    GIT_CONFIG_NOSYSTEM: "1",
    ...env,
  };
  return withEnvironment(variables, async () =>
    judge(await effectsOfTool(tool, filledIn(machine, input), situation.cwd), situation),
  );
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

/** Runs a case's set-up, which is shell code, in a new project with one commit. The case itself is never run. */
export function prepare(machine, setup) {
  machine.project = join(machine.home, "work/app");
  const transcript = join(machine.home, ".claude/projects/app/session.jsonl");
  const config =
    '[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n[protocol "file"]\nallow = always\n';
  machine.write(join(machine.home, ".gitconfig"), config);
  machine.write("README.md", "hi\n");
  mkdirSync(dirname(transcript), { recursive: true });
  const script = [
    'save() { git add -A; git commit -qm "${1:-more}"; }',
    'put() { mkdir -p "$(dirname "$1")"; printf "%s\\n" "${2:-x}" > "$1"; }',
    'talk() { sleep 0.03; : > "$TRANSCRIPT"; sleep 0.03; }',
    "git init -q; save",
    setup,
    '[ -e "$TRANSCRIPT" ] || { sleep 0.02; : > "$TRANSCRIPT"; }',
  ];
  const env = { ...machine.env, TRANSCRIPT: transcript, SECRET };
  execFileSync("bash", ["-ec", script.join("\n")], { cwd: machine.project, env, stdio: "pipe" });
  return transcript;
}

/**
 * Under each "## title" stand "$ set-up" lines, "% NAME=value" lines for the environment, and then the cases: the
 * rule that stops it or "pass", and a command or a tool's name and input.
 */
export function statesIn(name) {
  const text = readFileSync(resolve(CHECKOUT, "test/fixtures/guard", name), "utf8");
  return text
    .split(/^## /m)
    .slice(1)
    .map((section) => {
      const [title, ...lines] = section.split("\n").filter(Boolean);
      const after = (sign) => lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(2));
      const env = Object.fromEntries(after("% ").map((line) => line.replaceAll("$SECRET", SECRET).split(/=(.*)/)));
      const cases = lines
        .filter((line) => /^\w/.test(line))
        .map((line) => {
          const [, rule, command] = /^(\S+) +(.*)/.exec(line);
          const [, tool, json] = /^([A-Z][a-z]+) (\{.*)/.exec(command) ?? [];
          return {
            line: command,
            rule,
            env,
            tool: tool ?? "Bash",
            input: tool ? JSON.parse(json) : { command: command.replaceAll("⏎", "\n") },
          };
        });
      return { title, setup: after("$ ").join("\n"), cases };
    });
}
