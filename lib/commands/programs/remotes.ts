// Programs that run a command on another machine.
import type { Call } from "../call.ts";
import { Options } from "../options.ts";
import type { Program } from "../program.ts";

const SSH_VALUED = "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w";

function ssh(call: Call): string {
  const [name = "", ...rest] = call.options(SSH_VALUED, { leading: true }).operands;
  const command = new Options(rest, SSH_VALUED, { leading: true }).operands.join(" ");
  return command
    ? call.script(command, { remote: { name } })
    : call.script(call.stdin, { remote: { name }, stdin: "" });
}

const targetOf = (call: Call) => ({ remote: { name: `the target of ${call.name}` } });

/** `kubectl exec POD -- COMMAND` and its like. */
export function commandAfterDashes(call: Call): string | undefined {
  const at = call.args.indexOf("--");
  return at < 0 ? undefined : call.run(call.args.slice(at + 1), targetOf(call));
}

/** `gcloud compute ssh HOST --command CODE` and its like. The code may also follow `--`. */
export function codeOverSsh(call: Call): string {
  const at = call.args.indexOf("--");
  const code = call.options("--command -c -C").value("--command -c -C");
  return call.script(code ?? (at < 0 ? "" : call.args.slice(at + 1).join(" ")), targetOf(call));
}

function ansible(call: Call): string {
  const options = call.options("-a --args -m --module-name -i -u -e -l");
  const [code = "", name = "the hosts"] = [options.value("-a --args"), options.operands[0]];
  const removed = code.includes("state=absent") ? /(?:path|dest)=(\S+)/.exec(code)?.[1] : undefined;
  return call.script(removed ? `rm -r ${removed}` : code, { remote: { name } });
}

const REMOTE = "delete.remote";

export const REMOTES: Program[] = [
  {
    names: ["ssh", "autossh", "mosh", "sftp"],
    runs: ssh,
    stops: { "ssh web rm -rf /srv/uploads": REMOTE },
    passes: ["ssh web rm -rf /tmp/build"],
  },
  {
    names: ["pssh", "parallel-ssh", "pdsh", "clush"],
    runs: { valued: "-h -H -w -l -g -p -t", joins: true, isRemote: true },
    stops: { "pssh -h hosts rm -rf /srv": REMOTE },
  },
  {
    names: ["ansible"],
    does: [{ unless: ["-C|--check"], runs: ansible }],
    stops: { "ansible web -m file -a 'path=/srv state=absent'": REMOTE },
    passes: ["ansible web --check -a 'rm -rf /srv'"],
  },
  {
    names: ["adb"],
    runs: { after: ["shell"], joins: true, isRemote: true },
    stops: { "adb shell rm -rf /sdcard/DCIM": REMOTE },
  },
];
