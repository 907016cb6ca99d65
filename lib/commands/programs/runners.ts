// The tools of languages and environments, which run a command with their packages or variables in place.
import type { Call } from "../call.ts";
import type { Condition } from "../phrases.ts";
import type { Behaviour, Program, Wrapper } from "../program.ts";

export const NODE_RUNNER: Wrapper = {
  valued: "-p --package -w --workspace --filter -F",
  folder: "-C --dir --cwd --prefix",
};

/** A script with such a name says what it does. */
const RESETS = "db:drop|db:reset|db:wipe|db-drop|db-reset|db-wipe";
export const RESET_SCRIPT: Condition & Behaviour = { opens: [RESETS, `run ${RESETS}`], breaks: "database.drop" };
const UNPUBLISHES: Condition & Behaviour = {
  opens: ["unpublish|yank"],
  unless: ["--undo"],
  breaks: "git.delete-remote",
  instead: "Publish a fixed version, or leave this to the user.",
};

/** For programs with too many options to list. */
export function runsAfterMarker(call: Call, loads: string[] = []): string | undefined {
  const at = call.args.findIndex((arg) => ["--", "-c", "--command"].includes(arg));
  if (at < 0) return undefined;
  call.wraps();
  return call.run(call.args.slice(at + 1), { loads });
}

function variableFiles(call: Call): string[] {
  const files = call.options("-e -f --env-file").values("-e -f --env-file");
  return files.length > 0 ? files : [".env"];
}
const printsVariables = (call: Call): string =>
  variableFiles(call)
    .map((file) => call.read(file))
    .join("");

export const RUNNERS: Program[] = [
  {
    names: ["npx", "bunx", "pnpx"],
    runs: { ...NODE_RUNNER, code: "-c --call" },
    stops: { "npx -y rimraf src": "delete.uncommitted" },
  },
  {
    names: ["npm"],
    runs: { ...NODE_RUNNER, code: "-c --call", after: ["exec|x"] },
    does: [RESET_SCRIPT, UNPUBLISHES],
    readOnly: [{ opens: ["ls|list|view|info|outdated|why|whoami"] }],
    stops: {
      "npm exec -- rimraf src": "delete.uncommitted",
      "npm run db:reset": "database.drop",
      "npm unpublish app": "git.delete-remote",
    },
    passes: ["npm rm left-pad"],
  },
  {
    names: ["pnpm", "yarn"],
    does: [
      {
        when: ["exec|dlx"],
        runs: {
          ...NODE_RUNNER,
          after: ["workspace * exec", "workspaces foreach exec", "exec|dlx", "workspaces foreach"],
        },
      },
      {
        unless: ["exec|dlx"],
        // These are the package manager's own.
        unlessOpens: ["rm|install|unlink|env|ls|ln|set", "run env|set"],
        runs: {
          ...NODE_RUNNER,
          after: ["workspace * run", "workspace *", "workspaces foreach", "run", ""],
          mayBeScript: true,
        },
      },
      RESET_SCRIPT,
      UNPUBLISHES,
    ],
    stops: { "pnpm prisma migrate reset": "database.drop", "pnpm unpublish app": "git.delete-remote" },
    passes: ["pnpm rm src"],
  },
  {
    names: ["make", "just", "task"],
    does: [RESET_SCRIPT],
    stops: { "make db-reset": "database.drop" },
    passes: ["make clean"],
  },
  {
    names: ["cargo", "gem"],
    does: [UNPUBLISHES],
    stops: { "cargo yank --version 1.0.0 app": "git.delete-remote" },
    passes: ["cargo yank --undo"],
  },
  {
    names: ["go"],
    readOnly: [{ opens: ["doc|version"] }, { opens: ["env"], unless: ["-w|-u"] }],
    passes: ["go doc fmt"],
  },
  {
    names: ["shx", "corepack", "uvx"],
    runs: { valued: "--from --with -p --python" },
    stops: { "shx rm -r src": "delete.uncommitted" },
  },
  {
    names: ["uv", "poetry", "pipenv", "pdm", "hatch", "pipx", "rye", "pixi", "conda", "mamba", "micromamba"],
    runs: {
      valued: "--with --from -p --python --project --group --extra --package --spec -n --name -e",
      folder: "--directory --cwd",
      loads: "--env-file",
      after: ["tool run", "run"],
    },
    stops: { "uv run alembic downgrade base": "database.drop" },
  },
  {
    names: ["bundle", "rbenv", "pyenv", "asdf", "fnm", "opam", "stack", "composer", "lerna"],
    runs: { after: ["exec"] },
    stops: { "bundle exec rails db:drop": "database.drop" },
  },
  {
    names: ["direnv", "aws-vault"],
    runs: { after: ["exec"], skip: 1 },
    stops: { "aws-vault exec prod -- terraform destroy": "infrastructure.destroy" },
  },
  {
    names: ["dotenv", "dotenv-cli"],
    does: [
      { opens: ["get|list"], follow: printsVariables },
      {
        when: ["-p"],
        unless: ["* *"],
        follow: (call) => (call.args.includes("--") ? undefined : printsVariables(call)),
      },
      {
        unlessOpens: ["get|list|set|unset"],
        runs: { valued: "-c -v -p", loads: "-e -f", loadsByDefault: ".env", after: ["run", ""] },
      },
    ],
    stops: { "dotenv -- printenv": "secret.read", "dotenv list": "secret.read" },
    passes: ["dotenv -e .env -- npm test"],
  },
  {
    names: ["dotenvx"],
    runs: (call) => runsAfterMarker(call, variableFiles(call)),
    does: [{ opens: ["get"], follow: printsVariables }],
    stops: { "dotenvx get": "secret.read" },
    passes: ["dotenvx run -- node app.js"],
  },
  {
    names: ["mise", "devbox", "nix", "chamber"],
    runs: runsAfterMarker,
    stops: { "mise exec node@22 -- rm -r src": "delete.uncommitted" },
  },
  {
    names: ["nix-shell"],
    runs: (call) => call.script(call.options("--run --command").value("--run --command") ?? ""),
    stops: { "nix-shell --run 'rm -r src'": "delete.uncommitted" },
  },
];
