// What the `cp` of a cloud or a container sends away.
import { join } from "../../deps/path.ts";
import type { Call } from "../call.ts";
import { REMOTE_HOME } from "../effects.ts";
import { DOWNLOAD, show, UNKNOWN, untagged } from "../marks.ts";
import { fits } from "../phrases.ts";
import { allFilesBut } from "../sweeps.ts";

/** `host:path`, as its two halves. */
export function located(operand: string): { path: string; remote?: string } {
  const [, remote, path = ""] = /^([^/:]+):(.*)/s.exec(untagged(operand)) ?? [];
  return remote ? { remote, path: join(path.startsWith("/") ? "/" : REMOTE_HOME, path) } : { path: operand };
}

/** For subcommands at which any local file among the operands is one that is sent. */
export function uploads(call: Call): string | undefined {
  const options = call.options("-d --desc -f --filename --exclude --include --kubeconfig");
  const { operands } = options;
  const hasTarget = fits("cp|mv|sync|rsync|copy*", operands.at(-3) ?? "");
  for (const source of operands.slice(0, hasTarget ? -2 : undefined))
    call.file("copy", located(source).path, { recursive: true });
  const sweep = allFilesBut(options.values("--exclude").map(show));
  if (hasTarget) call.file("copy", located(operands.at(-2) ?? "").path, { recursive: true, sweep });
  call.publish([call.stdin]);
  return operands.at(-1) === "-" ? DOWNLOAD : UNKNOWN;
}
export const UPLOADS = {
  opens: ["cp|mv|sync|rsync|copy*", "s3|storage cp|mv|sync|rsync"],
  unless: ["--dry-run|--dryrun"],
  follow: uploads,
};
