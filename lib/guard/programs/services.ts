// Containers, clusters, clouds and code hosts. Each line that a pattern sees starts and ends with a space.
import type { Programs } from "./call.ts";
import { harmful } from "./rows.ts";

/** A verb of destruction among the subcommands, where it is not an option's value. */
const DESTROYS =
  /(?<! -\w| --(?:name|query|filter|message|search|grep|tag)) (?:delete|destroy|terminate|purge|remove|rm|del)(?:-[\w-]+)? /;
/** The same, after a program's own sections that hold only local settings are set aside. */
const CLOUD = new RegExp(
  `^(?! (?:config|configure|auth|context|components|extension|plugins?|alias|profile|completion|help) )(?!.* help $)` +
    String.raw`(?!.* (?:delete|remove)-(?:tags?|labels|message|metadata|iam-policy-binding)\b).*${DESTROYS.source}`,
);

export const SERVICES: Programs[] = [
  harmful("volume.destroy", {
    "docker podman nerdctl finch docker-compose podman-compose":
      /^(?!.* (?:exec|run) )(?:.* volume (?:rm|remove|prune) |.* system (?:reset|prune .*--volumes(?!=false))|.* (?:down|rm) (?:.* )?(?:-[a-z]*v[a-z]*|--volumes?(?:=true)?) |.* (?:machine|stack) (?:rm|reset) )/,
    "colima limactl minikube multipass orb orbctl lxc incus": /^ (?:delete|purge|reset) /,
    "kind k3d": /^ (?:cluster )?delete /,
    "vagrant lando": /^ destroy /,
    ddev: /^ delete /,
    virsh: / (?:undefine|vol-delete|vol-wipe|pool-delete) /,
    vboxmanage: / --delete /,
  }),
  harmful("infrastructure.destroy", {
    "terraform tofu terragrunt terraspace":
      /^(?!.* plan )(?:.* (?:destroy(?:-all)?|down|state (?:rm|push)|workspace delete) |.* apply .*-destroy(?!=false))/,
    pulumi: / (?:destroy|down|(?:stack|env) (?:rm|remove)|state delete) /,
    "cdk aws-cdk cdktf sst serverless sls sam copilot amplify azd eb kops eksctl skaffold tilt helmfile":
      / (?:destroy|remove|delete|down|terminate) /,
    // A pod or a job is made again by whatever made it.
    "kubectl oc k microk8s k3s":
      /^(?!.* (?:exec|auth|config|explain|logs|get) ).* (?:delete (?:(?:.* )?(?:--all|-A|--all-namespaces)[ =]|(?!(?:(?:-n|--namespace|--context) \S+ |--\S+ )*(?:pods?|po|jobs?)[ /]))|delete-project |drain |replace .*--force|apply .*--prune)/,
    helm: /^(?!.* (?:plugin|repo) ).* (?:uninstall|delete|del|un) /,
    "argocd flux velero istioctl kubeadm talosctl": / (?:delete|uninstall|reset) /,
    "nomad consul": / (?:-purge|kv delete .*-recurse|volume delete) /,
    vault: / (?:destroy|delete|secrets disable) /,
    "gcloud az doctl hcloud linode-cli vultr-cli scw oci ibmcloud openstack civo exo aliyun yc databricks confluent":
      CLOUD,
    "fly flyctl railway render vercel wrangler modal koyeb": CLOUD,
    "op doppler": /^(?!.* -- ).* (?:vault|item|document|projects|configs|environments|secrets) delete /,
    "aws awslocal": new RegExp(
      `${CLOUD.source}| (?:rb|batch-delete-[\\w-]+|schedule-key-deletion|deregister-image|close-account) | s3 sync .*--delete `,
    ),
    "gsutil gcloud s3cmd s5cmd azcopy":
      / rb | (?:rsync|sync) (?:.* )?(?:-[a-z]*d[a-z]*|--delete[\w=-]*) |^(?: -\S+)* (?:rm|del|remove) /,
    mc: /^ (?:rm|rb) | mirror .*--remove /,
    rclone: /^(?!.* -n ).* (?:delete|deletefile|purge|sync|cleanup) /,
    "heroku dokku": /[ :](?:destroy|reset) /,
    "netlify ntl firebase": /[:](?:delete|remove|disable) /,
    supabase: / (?:(?:projects|branches|functions) delete|storage rm) /,
    "restic borg kopia": / (?:forget|delete|prune) /,
  }),
  harmful("git.delete-remote", {
    "gh glab":
      /^ (?:(?:repo|project|release|gist) delete |api (?=.*(?:-X ?|--method[ =])(?:DELETE|delete) ).*(?:repos\/[^/ ]+\/[^/ ]+(?:\/? |\/git\/refs|\/releases\/|\/branches\/)|projects\/))/,
    hub: /^ delete /,
    "npm pnpm": /^ unpublish /,
  }),
  harmful("git.force-push", { gh: /^ (?:repo sync .*--force |api (?=.*\/git\/refs\/).* force=true )/ }),
  harmful("secret.read", {
    "gpg gpg2": / --export-secret-(?:sub)?keys? /,
    security: /^ (?:dump-keychain|find-\w+-password .*-[wg]) /,
    aws: / configure (?:export-credentials|get \S*(?:secret|token)\S*) /,
    kubectl: / config view .*--raw /,
  }),
];
