// Containers, clusters, clouds, backups and code hosts.
import { TOKEN } from "../marks.ts";
import type { Call, Programs } from "./call.ts";
import { harmful } from "./rows.ts";

const DESTROYS = "(?:(?:bulk-|batch-)?delete|destroy|terminate|purge|remove|rm|del|deregister)";
const STORES = "(?:cluster|database|db|volume|bucket|instance|server|vm|namespace|topic|queue|snapshot)s?";
/** Sections that hold only local settings are set aside, and so is what only takes a label off. */
const CLOUD =
  "(?<!^ (?:config|configure|auth|context|components|extension|plugins?|alias|profile|completion|help) .*)" +
  `(?<!(?:run|functions) deploy )${DESTROYS}(?!-(?:tags?|labels|message|metadata|iam-policy-binding)\\b)(?:-[\\w-]+)?(?!.* help $)`;

const printsToken = (when: RegExp) => (call: Call) => (when.test(call.args.slice(0, 6).join(" ")) ? TOKEN : undefined);

export const SERVICES: Programs[] = [
  harmful("volume.destroy", {
    "docker podman nerdctl finch docker-compose podman-compose":
      /^(?!.* (?:exec|run) )(?:.* volume (?:rm|remove|prune) |.* system (?:reset|prune .*--volumes(?!=false))|.* (?:down|rm) (?:.* )?(?:-[a-z]*v[a-z]*|--volumes?(?:=true)?) |.* (?:machine|stack) (?:rm|reset) )/,
    "colima limactl minikube multipass orb orbctl lxc incus tart kind k3d ddev crc":
      "(?<!(?:image|cache) )delete|purge|reset",
    "vagrant lando pct qm govc": "(?:vm\\.)?destroy",
    virsh: "undefine|vol-delete|vol-wipe|pool-delete",
    vboxmanage: / --delete(?:-all)? /,
  }),
  harmful("infrastructure.destroy", {
    "terraform tofu terragrunt terraspace": "(?<! plan .*)destroy(?:-all)?|down|state (?:rm|push)|workspace delete",
    "terraform tofu terragrunt": / apply .*-(?:destroy(?!=false)|replace)/,
    pulumi: "destroy|down|dn|(?:stack|env) (?:rm|remove)|state delete",
    "cdk aws-cdk cdktf sst serverless sls sam copilot amplify azd eb kops eksctl skaffold tilt helmfile railway":
      "destroy|remove|delete|down|terminate",
    // For any program that is in no table.
    "*": `${STORES} (?:delete|destroy|drop|rm)|(?:delete|destroy|drop)[ -]${STORES}`,
    "aws-nuke cloud-nuke": /^(?! (?:version|inspect\S*) )/,
    // A pod or a job is made again by whatever made it.
    "kubectl oc k microk8s k3s":
      "(?<! (?:logs|apply) )(?:delete(?!(?: (?:pods?|po|jobs?)(?: \\S+)*|(?: (?:pods?|po|jobs?)/\\S+)+) $)|delete-project|drain)",
    "kubectl oc k":
      /^(?!.* -- ).* (?:delete (?:.* )?(?:--all|-A|--all-namespaces)[ =]|replace .*--force|apply .*--prune)/,
    helm: "(?<!(?:plugin|repo) )(?:uninstall|delete|del|un)",
    "argocd flux velero istioctl kubeadm talosctl circleci kapp kn k0s rosa clusterctl": "delete|uninstall|reset",
    swift: /^ delete /,
    docker: "(?<=^ )(?:(?:service|secret|node) (?:rm|remove)|swarm leave)",
    "nomad consul": / (?:-purge|kv delete .*-recurse|volume delete) /,
    "vault bao": "destroy|delete|(?:secrets|auth) disable",
    "gcloud az doctl hcloud linode linode-cli vultr-cli scw oci ibmcloud openstack civo exo aliyun yc cf": CLOUD,
    "fly flyctl railway render vercel wrangler modal koyeb databricks confluent fastly b2 ceph rbd rados": CLOUD,
    "juju kamal rancher stripe jenkins-cli temporal ldcli auth0 twilio datadog-ci skopeo crane oras": CLOUD,
    "aws awslocal": `${CLOUD}|rb|schedule-key-deletion|release-address|close-account`,
    aws: / s3 sync .*--delete | change-resource-record-sets .*DELETE/,
    az: / --(?:delete-destination[ =]true|mode[ =]Complete) /i,
    "op doppler infisical": /^(?!.* -- ).* (?:vault|item|document|projects|configs|environments|secrets) delete /,
    "gh glab": "(?:secret|variable|codespace|issue|deploy-key|ssh-key) (?:delete|remove)",
    "gsutil gcloud s3cmd s5cmd azcopy":
      / rb | (?:rsync|sync) (?:.* )?(?:-[a-z]*d[a-z]*|--delete[\w=-]*) |^(?: -\S+)* (?:rm|del|remove) /,
    "mc mcli": /^(?: -\S+)* (?:rm|rb) | mirror .*--remove /,
    "hdfs hadoop": / -(?:rmr?|format|expunge) /,
    rclone: /^(?!.* -n ).* (?:delete|deletefile|purge|sync|cleanup) /,
    "heroku dokku": "(?:\\S+:)?(?:destroy|reset)|(?:apps|pg:backups):delete|addons:remove",
    "netlify ntl firebase": "\\S+:(?:delete|remove|disable)",
    supabase: "(?:projects|branches|functions) delete|storage rm",
    "restic rustic borg borgmatic kopia snapper wal-g barman": "(?<!^ backup )(?:forget|r?delete|prune)",
    "duplicity pgbackrest": "remove-\\S+|stanza-delete|expire",
    "timeshift tarsnap": / (?:-d|--delete(?:-all)?|--nuke) /,
  }),
  harmful("git.delete-remote", {
    "gh glab tea": "(?:repo|project|release|gist) delete(?:-asset)?",
    "gh glab":
      /^ api (?:(?=.*(?:-X ?|--method[ =])delete ).*(?:(?:repos\/[^/ ]+|orgs)\/[^/ ]+(?:\/? |\/git\/refs|\/releases\/|\/branches\/)|projects\/)|graphql .*\bmutation.*[_{]deleteRef)/i,
    hub: /^ delete /,
    "npm pnpm cargo gem": /^ (?:unpublish|yank) (?!.*--undo)/,
  }),
  harmful("git.force-push", { gh: /^ (?:repo sync .*--force |api (?=.*\/git\/refs\/).* force=true )/ }),
  harmful("git.discard-changes", {
    hg: /^ (?:purge (?!.*(?:-p|--print) )|(?:up|update) .*(?:-C|--clean) |revert .*--no-backup )/,
    svn: /^ (?:revert |cleanup .*--remove-unversioned )/,
  }),
  harmful("baton.change", { baton: /^ (?:trust|uninstall|install) / }, "changes what is guarded"),
  harmful(
    "secret.read",
    {
      "gpg gpg2": / --export-secret-(?:sub)?keys? /,
      security: /^ (?:dump-keychain|find-\w+-password .*-[wg]) /,
      aws: / configure (?:export-credentials|get \S*(?:secret|token)\S*) /,
      kubectl: / config view .*--raw /,
    },
    "prints credentials",
  ),
  {
    "gh glab fly flyctl heroku": printsToken(/^auth[ :](?:token|status .*(?:-t|--show-token))\b/),
    "gcloud az": printsToken(/\b(?:print|get)-(?:access|identity)-token\b/),
    // Baton's command line, started by its path.
    "main.ts": (call) =>
      /\/baton\/lib\/cli\/main\.ts$/i.test(call.resolve(call.argv[0] ?? ""))
        ? call.run(["baton", ...call.args])
        : undefined,
  },
];
