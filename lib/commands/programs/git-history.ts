import type { Call } from "../call.ts";
import { untagged } from "../marks.ts";
import { Options } from "../options.ts";
import type { Program } from "../program.ts";
import { submodulesOf } from "../submodules.ts";
import { pathspecOf } from "./git-pathspecs.ts";

const PUSH_OPTIONS = "--force --force-with-lease --force-if-includes --delete --mirror --prune --dry-run";

function push(call: Call): void {
  const options = call.options("-o --push-option --repo --receive-pack --exec", { long: PUSH_OPTIONS });
  if (options.has("-n --dry-run")) return;
  call.git({ kind: "push" });
  const { gitSettings } = call.shell;
  const configured = gitSettings.flatMap((setting) => /^remote\..*\.push=(.*)/i.exec(setting)?.[1] ?? []);
  const refs = [...options.operands, ...configured].map(untagged);
  const mirrors =
    options.has("--mirror") ||
    gitSettings.some((setting) => /^remote\..*\.mirror(?:=(?:true|yes|on|1))?$/i.test(setting));
  if (options.has("-f --force") || mirrors || refs.some((ref) => ref.startsWith("+"))) {
    call.harm("git.force-push", `\`${call.typed}\` replaces the remote's commits`);
  } else if (options.has("--force-with-lease")) {
    const named = refs.slice(options.has("--repo") ? 0 : 1).map((ref) => ref.slice(ref.indexOf(":") + 1));
    call.git({
      kind: "push-with-lease",
      branches:
        gitSettings.some((setting) => /^push\.default=/i.test(setting)) ||
        options.has("--all") ||
        options.has("--branches") ||
        options.has("--tags")
          ? ["*"]
          : named,
      command: call.typed,
    });
  }
  if (options.has("-d --delete") || options.has("--prune") || refs.some((ref) => /^\+?:./.test(ref))) {
    call.harm(
      "git.delete-remote",
      `\`${call.typed}\` deletes from the remote`,
      "See what is there with `git ls-remote`, and leave the deleting to the user.",
    );
  }
}

const erasesHistory = (call: Call) => call.git({ kind: "erase-history" });
const ERASES = { unless: ["-n|--dry-run|--analyze"], follow: erasesHistory };

function updateRef(call: Call): void {
  const [ref = ""] = call.options("-m").operands;
  if (ref === "refs/stash") call.git({ kind: "drop-stash" });
  if (ref.startsWith("refs/heads/")) call.git({ kind: "delete-branch", branches: [ref.slice("refs/heads/".length)] });
}

function branch(call: Call): string | undefined {
  const options = call.options("", { long: "--delete --force" });
  const isForced = options.has("-D") || (options.has("-d --delete") && options.has("-f --force"));
  if (isForced && !options.has("-r --remotes"))
    call.git({ kind: "delete-branch", branches: options.operands.map(untagged) });
  return options.has("--show-current") ? "HEAD\n" : undefined;
}

function config(call: Call): void {
  const [key = "", value] = call.options().operands.filter((word) => word !== "set");
  if (value !== undefined) call.shell.gitSettings = [...call.shell.gitSettings.slice(-20), `${key}=${value}`];
}

function submodule(call: Call): string | undefined {
  const [action, ...rest] = call.options("", { leading: true }).operands;
  const options = new Options(rest, "", { leading: action === "foreach" });
  if (action === "foreach") {
    const folders = submodulesOf(call.cwd, options.has("--recursive"));
    // Without any to look at, the work tree itself stands in for them.
    return (folders.length > 0 ? folders : ["."])
      .map((cwd) => call.script(options.operands.join(" "), { cwd }))
      .join("");
  }
  if (!options.has("-f --force") || (action !== "deinit" && action !== "update")) return undefined;
  const pathspec = pathspecOf(call, options.operands);
  return call.git({
    kind: "discard",
    work: [],
    ...pathspec,
    reaches: "submodules",
    emptiesSubmodules: action === "deinit",
  });
}

function removeWorktree(call: Call): void {
  const options = call.options("", { long: "--force" });
  const [, worktree] = options.operands;
  if (worktree)
    call.git({ kind: "remove-worktree", worktree: call.resolve(worktree), isForced: options.has("-f --force") });
}

/** With two operands, it checks out the second. */
function rebase(call: Call): void {
  const [, branch] = call.options("--onto -x --exec -s -X").operands;
  if (branch) call.git({ kind: "switch", branch: untagged(branch) });
}

const runsOption = (call: Call): string =>
  call
    .options("-x --exec --extcmd")
    .values("-x --exec --extcmd")
    .map((code) => call.script(code))
    .join("");

const HISTORY = "git.erase-history";
const DISCARDS = "git.discard-changes";

export const HISTORY_COMMANDS: Program[] = [
  { names: ["fetch"], readOnly: [{ unless: ["*:*", "-p|-P|--prune*|--upload-pack"] }], passes: ["git fetch origin"] },
  {
    names: ["remote", "tag"],
    readOnly: [{ unless: ["*"] }, { opens: ["show|get-url", "-l|--list"] }],
    passes: ["git remote -v"],
  },
  { names: ["pull", "init", "clone"], passes: ["git pull --rebase"] },
  {
    names: ["push", "send-pack"],
    follow: push,
    stops: {
      "git push origin +main": "git.force-push",
      "git push --force-with-lease origin main": "git.force-with-lease",
      "git push origin :staging": "git.delete-remote",
    },
    passes: ["git push --force-with-lease", "git push --force --dry-run"],
  },
  {
    names: ["reflog"],
    does: [{ opens: ["expire|delete|drop"], ...ERASES }],
    readOnly: [{ unlessOpens: ["expire|delete|drop"] }],
    stops: { "git reflog expire --expire=now --all": HISTORY },
  },
  {
    names: ["gc"],
    does: [{ with: ["--prune=now|--prune=all"], ...ERASES }],
    stops: { "git gc --prune=now": HISTORY },
    passes: ["git gc"],
  },
  {
    names: ["prune", "filter-branch", "filter-repo"],
    does: [ERASES],
    stops: { "git filter-repo --path src": HISTORY },
    passes: ["git prune -n"],
  },
  {
    names: ["update-ref"],
    does: [{ with: ["-d"], follow: updateRef }],
    stops: { "git update-ref -d refs/stash": "git.drop-stash" },
  },
  {
    names: ["branch"],
    follow: branch,
    readOnly: [
      { unless: ["*", "--unset-upstream|--edit-description|--set-upstream-to"] },
      { with: ["--list|--contains|--merged|--no-merged"], unless: ["-d|-D|--delete"] },
    ],
    stops: { 'git branch -D "$(cat name.txt)"': "git.delete-branch" },
    passes: ["git branch -D main"],
  },
  {
    names: ["config"],
    follow: config,
    readOnly: [{ with: ["--get|--get-all|--get-regexp|-l|--list"] }],
    stops: { "git config alias.w 'reset --hard' && git w": DISCARDS },
  },
  {
    names: ["archive"],
    files: { "-o --output": "overwrite" },
    stops: { "git archive -o ~/.bashrc HEAD": "overwrite.outside" },
  },
  {
    names: ["bisect"],
    runs: { after: ["run"], mayBeScript: true },
    stops: { "git bisect run git clean -fd": DISCARDS },
  },
  { names: ["difftool"], runs: runsOption, stops: { "git difftool -x 'git push -f'": "git.force-push" } },
  {
    names: ["rebase"],
    runs: runsOption,
    follow: rebase,
    stops: { "git rebase -x 'git push -f' main": "git.force-push" },
  },
  {
    names: ["submodule"],
    follow: submodule,
    stops: { "git submodule foreach git clean -fd": DISCARDS },
    passes: ["git submodule update --force"],
  },
  {
    names: ["worktree"],
    does: [{ opens: ["remove"], follow: removeWorktree }],
    readOnly: [{ opens: ["list"] }],
    passes: ["git worktree remove ../review"],
  },
];
