// What the `cp` of a cloud or a container sends away.
import { join } from "../../deps/path.ts";
import type { Call } from "../call.ts";
import { REMOTE_HOME } from "../effects.ts";
import { DOWNLOAD, UNKNOWN, untagged } from "../marks.ts";
import { fits } from "../phrases.ts";

/** `host:path`, as its two halves. */
export function located(operand: string): { path: string; remote?: string } {
  const [, remote, path = ""] = /^([^/:]+):(.*)/s.exec(untagged(operand)) ?? [];
  return remote ? { remote, path: join(path.startsWith("/") ? "/" : REMOTE_HOME, path) } : { path: operand };
}

/** For subcommands at which any local file among the operands is one that is sent. */
export function uploads(call: Call): string | undefined {
  const { operands } = call.options("-d --desc -f --filename --exclude --include --kubeconfig");
  const hasTarget = fits("cp|mv|sync|rsync|copy*", operands.at(-3) ?? "");
  for (const source of operands.slice(0, hasTarget ? -1 : undefined))
    call.file("copy", located(source).path, { recursive: true });
  call.publish([call.stdin]);
  return operands.at(-1) === "-" ? DOWNLOAD : UNKNOWN;
}
export const UPLOADS = { opens: ["cp|mv|sync|rsync|copy*", "s3|storage cp|mv|sync|rsync"], follow: uploads };
