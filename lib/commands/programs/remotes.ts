// Programs that run a command on another machine, or in a container.
import { join } from "../../deps/path.ts";
import type { Call, Programs } from "./call.ts";
import { Options } from "./options.ts";

const SSH_VALUED = "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w";
const DOCKER_VALUED =
  "-H --host --context --config --log-level -f --file -p --project-name --profile --env-file --project-directory -n --namespace";
const RUN_VALUED =
  "-e --env --env-file -u --user -w --workdir -v --volume --mount --name -p --publish --network --net --entrypoint " +
  "--platform -l --label -h --hostname -m --memory --cpus --index --add-host --restart --pull --device --gpus --cap-add";

function ssh(call: Call): string | undefined {
  const [remote, ...rest] = call.options(SSH_VALUED, { leading: true }).operands;
  const command = new Options(rest, SSH_VALUED, { leading: true }).operands.join(" ");
  return command ? call.script(command, { remote }) : call.script(call.stdin, { remote, stdin: "" });
}

function container(call: Call): string | undefined {
  let rest = call.options(DOCKER_VALUED, { leading: true }).operands;
  const isCompose = rest[0] === "compose" || call.name.endsWith("compose");
  if (rest[0] === "compose" || rest[0] === "container")
    rest = new Options(rest.slice(1), DOCKER_VALUED, { leading: true }).operands;
  const [action, ...args] = rest;
  if (action !== "exec" && action !== "run") return undefined;
  const options = new Options(args, RUN_VALUED, { leading: true });
  const [remote = "a container", ...command] = options.operands;
  const { shell } = call;
  const since = shell.effects.length;
  const argv = [...options.values("--entrypoint"), ...command.slice(command[0] === "--" ? 1 : 0)];
  const start = () => call.run(argv, { remote, cwd: options.value("-w --workdir") });
  const output = call.withLoaded(options.values("--env-file"), start);
  if (action === "exec" || isCompose) return output;

  // A new container has nothing to lose but what is mounted in it.
  const sides = (mount: string) => [
    /(?:source|src)=([^,]*)/.exec(mount)?.[1],
    /(?:target|dst|destination)=([^,]*)/.exec(mount)?.[1],
  ];
  const mounts = [
    ...options.values("-v --volume").map((mount) => mount.split(":")),
    ...options.values("--mount").map(sides),
  ];
  for (const effect of shell.effects.splice(since)) {
    if (!("path" in effect) || !effect.remote) {
      shell.effects.push(effect);
      continue;
    }
    for (const [source = "", target] of mounts) {
      if (!target) continue;
      const isBelow = `${effect.path}/`.startsWith(join(target, "/"));
      if (!isBelow && !(effect.recursive && /^\/\W?$/.test(effect.path))) continue;
      const path = call.resolve(source + (isBelow ? effect.path.slice(target.length) : ""));
      shell.effects.push(/^\w/.test(source) ? effect : { ...effect, path, remote: shell.remote });
    }
  }
  return output;
}

/** `kubectl exec POD -- COMMAND` and its like. */
function afterDashes(call: Call): string | undefined {
  const { args, name } = call;
  const at = args.indexOf("--");
  if (at < 0 || !args.slice(0, at).some((arg) => /^(?:exec|rsh|shell|ssh)$/.test(arg))) return undefined;
  const command = args.slice(at + 1);
  const setting = { remote: `the target of ${name}` };
  return args.includes("ssh") ? call.script(command.join(" "), setting) : call.run(command, setting);
}

function commandOption(names: string) {
  return (call: Call) => {
    const code = call.args.includes("ssh") ? call.options(names).value(names) : undefined;
    return code === undefined ? undefined : call.script(code, { remote: `the target of ${call.name}` });
  };
}

export const REMOTES: Programs = {
  "ssh autossh mosh sftp": ssh,
  "docker podman nerdctl finch docker-compose podman-compose": container,
  "kubectl oc k lxc incus multipass gcloud vagrant": afterDashes,
  "gcloud vagrant fly flyctl": commandOption("--command -c -C"),
  "heroku adb ddev lando oc": (call) => {
    const [action = "", ...command] = call.args;
    const operands = new Options(command, "-a --app", { leading: true }).operands.slice(action === "rsh" ? 1 : 0);
    if (/^(?:run|shell|exec|rsh)$/.test(action)) call.script(operands.join(" "), { remote: call.name });
  },
  "pssh parallel-ssh pdsh clush": (call) =>
    call.script(call.options("-h -H -w -l -g -p -t", { leading: true }).operands.join(" "), { remote: "the hosts" }),
  ansible(call) {
    const options = call.options("-a --args -m --module-name -i -u -e -l");
    const [code = "", remote = "the hosts"] = [options.value("-a --args"), options.operands[0]];
    if (options.has("-C --check")) return undefined;
    const removed = /state=absent/.test(code) ? /(?:path|dest)=(\S+)/.exec(code)?.[1] : undefined;
    return call.script(removed ? `rm -r ${removed}` : code, { remote });
  },
};
