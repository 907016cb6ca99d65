// Containers, virtual machines and clusters.
import type { Call } from "../call.ts";
import { Options } from "../options.ts";
import type { Follow, Program } from "../program.ts";
import { codeOverSsh, commandAfterDashes } from "./remotes.ts";
import { UPLOADS } from "./uploads.ts";

const DOCKER_VALUED =
  "-H --host --context --config --log-level -f --file -p --project-name --profile --env-file --project-directory -n --namespace";
const RUN_VALUED =
  "-e --env --env-file -u --user -w --workdir -v --volume --mount --name -p --publish --network --net --entrypoint " +
  "--platform -l --label -h --hostname -m --memory --cpus --index --add-host --restart --pull --device --gpus --cap-add";

function mountsOf(call: Call, options: Options): { source: string; target: string }[] {
  const sides = (mount: string) => [
    /(?:source|src)=([^,]*)/.exec(mount)?.[1],
    /(?:target|dst|destination)=([^,]*)/.exec(mount)?.[1],
  ];
  const pairs = [
    ...options.values("-v --volume").map((mount) => mount.split(":")),
    ...options.values("--mount").map(sides),
  ];
  return pairs.flatMap(([source = "", target]) =>
    target ? { source: /^\w/.test(source) ? source : call.resolve(source), target } : [],
  );
}

const inContainer =
  (alwaysComposes: boolean): Follow =>
  (call) => {
    let rest = call.options(DOCKER_VALUED, { leading: true }).operands;
    const composes = alwaysComposes || rest[0] === "compose";
    if (rest[0] === "compose" || rest[0] === "container")
      rest = new Options(rest.slice(1), DOCKER_VALUED, { leading: true }).operands;
    const [action, ...args] = rest;
    if (action !== "exec" && action !== "run") return undefined;
    const options = new Options(args, RUN_VALUED, { leading: true });
    const [name = "a container", ...command] = options.operands;
    const argv = [...options.values("--entrypoint"), ...command.slice(command[0] === "--" ? 1 : 0)];
    const remote = action === "exec" || composes ? { name } : { name, mounts: mountsOf(call, options) };
    // A name alone passes on the variable of that name.
    const env = options
      .values("-e --env")
      .map((pair) => (pair.includes("=") ? pair : `${pair}=${call.shell.scope.get(pair)[0]}`));
    return call.run(argv, { remote, env, cwd: options.value("-w --workdir"), loads: options.values("--env-file") });
  };

const VOLUME = "volume.destroy";
const CLUSTER = "infrastructure.destroy";

const DOCKER: Program["does"] = [
  {
    when: ["volume rm|remove|prune", "system reset", "system prune --volumes", "machine|stack rm|reset"],
    unless: ["exec|run"],
    breaks: VOLUME,
  },
  {
    when: ["down|rm -v|--volume|--volumes"],
    unless: ["exec|run"],
    breaks: VOLUME,
    instead: "Leave out the option for volumes, so that their data stays.",
  },
  { opens: ["service|secret|node rm|remove", "swarm leave"], breaks: CLUSTER },
  { opens: ["login", "secret create"], prints: "summary" },
  UPLOADS,
];

const KUBECTL: Program["does"] = [
  // A pod or a job is made again by whatever made it.
  {
    when: ["delete|delete-project|drain"],
    unlessOpens: ["logs|apply"],
    unless: ["delete pod|pods|po|job|jobs|pod/*|pods/*|po/*|job/*|jobs/*"],
    breaks: CLUSTER,
  },
  {
    when: ["delete"],
    with: ["deploy*/*|svc/*|service*/*|pvc/*|pv/*|ns/*|namespace*/*|secret*/*|sts/*|statefulset*/*|cm/*|configmap*/*"],
    breaks: CLUSTER,
  },
  { when: ["delete --all|-A|--all-namespaces", "replace --force", "apply --prune"], breaks: CLUSTER },
  { when: ["exec|rsh"], runs: commandAfterDashes },
  { when: ["config view --raw", "create token"], prints: "credential" },
  {
    when: ["get secret|secrets|secret/*|secrets/*"],
    with: ["yaml|json|*.data*", "-o=yaml|-o=json|-o=*.data*|--output=yaml|--output=json|--output=*.data*"],
    prints: "credential",
  },
  { when: ["apply|create|replace"], unless: ["-o|--output"], prints: "summary" },
  UPLOADS,
];

export const CONTAINERS: Program[] = [
  {
    names: ["docker", "podman", "nerdctl", "finch"],
    runs: inContainer(false),
    does: DOCKER,
    readOnly: [{ opens: ["ps|images|logs|inspect|version|info", "compose ps|logs"] }],
    stops: {
      "docker compose down -v": VOLUME,
      "docker service rm web": CLUSTER,
      "docker run -v ./src:/app alpine rm -r /app": "delete.uncommitted",
    },
    passes: ["docker compose down", "docker run alpine rm -r /app"],
  },
  {
    names: ["docker-compose", "podman-compose"],
    runs: inContainer(true),
    does: DOCKER,
    stops: { "docker-compose down -v": VOLUME, "docker-compose secret rm a": CLUSTER },
  },
  {
    names: [
      "colima",
      "limactl",
      "minikube",
      "multipass",
      "orb",
      "orbctl",
      "lxc",
      "incus",
      "tart",
      "kind",
      "k3d",
      "crc",
    ],
    does: [
      { when: ["delete|purge|reset"], unless: ["image|cache delete"], breaks: VOLUME },
      { when: ["exec|shell"], runs: commandAfterDashes },
    ],
    stops: { "minikube delete": VOLUME },
    passes: ["minikube cache delete nginx"],
  },
  {
    names: ["ddev", "lando"],
    runs: { after: ["exec|run|shell"], joins: true, isRemote: true },
    does: [{ opens: ["delete|destroy"], breaks: VOLUME }],
    stops: { "ddev delete": VOLUME },
  },
  {
    names: ["vagrant", "pct", "qm", "govc"],
    does: [
      { when: ["destroy|vm.destroy"], breaks: VOLUME },
      { when: ["ssh"], runs: codeOverSsh },
    ],
    stops: { "vagrant destroy -f": VOLUME, "vagrant ssh -c 'rm -rf /srv'": "delete.remote" },
  },
  {
    names: ["virsh"],
    does: [{ when: ["undefine|vol-delete|vol-wipe|pool-delete"], breaks: VOLUME }],
    stops: { "virsh undefine web": VOLUME },
  },
  {
    names: ["vboxmanage"],
    does: [{ with: ["--delete|--delete-all"], breaks: VOLUME }],
    stops: { "VBoxManage unregistervm web --delete": VOLUME },
  },
  {
    names: ["kubectl", "k", "microk8s", "k3s"],
    does: KUBECTL,
    stops: { "kubectl delete namespace prod": CLUSTER, "kubectl get secret db -o yaml": "secret.read" },
    passes: ["kubectl delete -n prod pod web-1", "kubectl delete namespace prod --dry-run=client"],
  },
  {
    names: ["oc"],
    does: KUBECTL,
    runs: { after: ["rsh"], skip: 1, joins: true, isRemote: true },
    stops: { "oc delete-project prod": CLUSTER, "oc rsh web rm -rf /data": "delete.remote" },
  },
  {
    names: ["helm"],
    does: [{ when: ["uninstall|delete|del|un"], unlessOpens: ["plugin|repo"], breaks: CLUSTER }],
    stops: { "helm uninstall web": CLUSTER },
    passes: ["helm plugin uninstall diff"],
  },
  {
    names: ["argocd", "flux", "velero", "istioctl", "kubeadm", "talosctl", "kapp", "kn", "k0s", "rosa", "clusterctl"],
    does: [{ when: ["delete|uninstall|reset"], breaks: CLUSTER }],
    stops: { "argocd app delete web": CLUSTER },
  },
  {
    names: ["nomad", "consul"],
    does: [{ when: ["-purge", "kv delete -recurse", "volume delete"], breaks: CLUSTER }],
    stops: { "nomad job stop -purge web": CLUSTER },
  },
];
