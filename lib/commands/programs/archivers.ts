// Programs that pack files into one.
import type { Call } from "../call.ts";
import { show } from "../marks.ts";
import type { Follow, Program } from "../program.ts";
import { allFilesBut } from "../sweeps.ts";

function tar(call: Call): string | undefined {
  const [first = "", ...rest] = call.args;
  // In the old style, the letters come first and their values follow.
  if (/^[a-zA-Z]+$/.test(first)) return tar(call.from(call.cwd, ["tar", `-${first.replace(/f(.*)/, "$1f")}`, ...rest]));
  const options = call.options("-f --file -C --directory --exclude -X -T --files-from -I --transform");
  const folder = call.resolve(options.value("-C --directory") ?? ".");
  if (!options.has("-c --create -r --append -u --update")) return undefined;
  const members = options.operands.map((member) => call.resolve(member, folder));
  const hasOwnList = call.meets({ with: ["-X|--exclude-from|--exclude-vcs-ignores|--exclude-ignore*|--no-recursion"] });
  const sweep = hasOwnList ? undefined : allFilesBut(options.values("--exclude").map(show));
  call.file("copy", members, { recursive: true, sweep });
  if (options.has("--remove-files")) call.file("delete", members, { recursive: true });
  return call.file(options.has("-c --create") ? "overwrite" : "append", options.value("-f --file"));
}

/** `skip` counts the operands before the members, and `moves` lists the options that delete them afterwards. */
const archiver =
  (skip: number, moves: string): Follow =>
  (call) => {
    const excludes = call.args.findIndex((arg) => arg === "-x" || arg === "--exclude");
    const members = call.args
      .slice(0, excludes < 0 ? undefined : excludes)
      .filter((arg) => !arg.startsWith("-"))
      .slice(skip);
    // 7-Zip writes `-xr!PATTERN`.
    const left = call.args.flatMap((arg, at) =>
      excludes >= 0 && at > excludes ? arg : (/^-xr?!(.+)/.exec(arg)?.[1] ?? []),
    );
    call.file("copy", members, { recursive: true, sweep: allFilesBut(left.map(show)) });
    if (call.meets({ with: [moves] })) call.file("delete", members, { recursive: true });
  };

export const ARCHIVERS: Program[] = [
  {
    names: ["tar", "bsdtar"],
    follow: tar,
    stops: { "tar czf /tmp/keys.tgz ~/.ssh": "secret.copy", "tar czf app.tgz packages": "secret.copy" },
    passes: ["tar czf app.tgz --exclude packages/api/.env packages"],
  },
  {
    names: ["zip"],
    follow: archiver(1, "-m|--move"),
    stops: { "zip -rm /tmp/a.zip src": "delete.uncommitted", "zip -r app.zip .": "secret.copy" },
    passes: ["zip -r app.zip packages -x '*.env*'"],
  },
  {
    names: ["7z", "7za", "7zz"],
    does: [{ opens: ["a|u"], follow: archiver(2, "-sdel") }],
    stops: { "7z a /tmp/a.7z .env": "secret.copy" },
  },
];
