// Clouds, the tools that build on them, and backups.
import type { Condition } from "../phrases.ts";
import type { Behaviour, Program } from "../program.ts";
import { codeOverSsh } from "./remotes.ts";
import { runsAfterMarker } from "./runners.ts";
import { sqlClient } from "./sql-clients.ts";
import { UPLOADS } from "./uploads.ts";

const DESTROYS = "infrastructure.destroy";
const LEAK = "secret.read";

/** The verbs that cloud tools share. */
const DELETES: Condition & Behaviour = {
  when: [
    "delete|delete-*|bulk-delete*|batch-delete*|del|del-*|rm|rm-*|remove|remove-*",
    "destroy|destroy-*|terminate|terminate-*|purge|purge-*|deregister|deregister-*",
  ],
  // These sections hold only local settings.
  unlessOpens: ["config|configure|auth|context|components|extension|plugin|plugins|alias|profile|completion"],
  // These only take a label off, or name something.
  unless: [
    "delete-tag|delete-tags|remove-tag|remove-tags*|remove-labels|remove-metadata|remove-iam-policy-binding",
    "delete-message*",
    "run|functions deploy",
    "help",
  ],
  breaks: DESTROYS,
};
const EMPTIES_BUCKET: Condition & Behaviour = { when: ["rb", "rsync|sync -d|--delete*"], breaks: DESTROYS };

const destroysWhen = (...when: string[]) => [{ when, breaks: DESTROYS } as const];

export const CLOUDS: Program[] = [
  {
    names: ["terraform", "tofu", "terragrunt", "terraspace"],
    does: [
      {
        when: ["destroy|destroy-all|down", "state rm|push", "workspace delete"],
        unlessOpens: ["plan"],
        breaks: DESTROYS,
      },
      { when: ["apply -destroy|--destroy|-replace|--replace"], breaks: DESTROYS },
    ],
    stops: { "terraform destroy": DESTROYS, "tofu apply -destroy": DESTROYS },
    passes: ["terraform plan -destroy"],
  },
  {
    names: ["pulumi"],
    does: destroysWhen("destroy|down|dn", "stack|env rm|remove", "state delete"),
    stops: { "pulumi destroy": DESTROYS },
    passes: ["pulumi destroy --preview-only"],
  },
  {
    names: ["cdk", "aws-cdk", "cdktf", "sst", "serverless", "sls", "sam", "copilot", "amplify", "azd", "eb"],
    does: destroysWhen("destroy|remove|delete|down|terminate"),
    stops: { "cdk destroy --all": DESTROYS },
  },
  {
    names: ["kops", "eksctl", "skaffold", "tilt", "helmfile"],
    does: destroysWhen("destroy|remove|delete|down|terminate"),
    stops: { "eksctl delete cluster prod": DESTROYS },
  },
  {
    names: ["aws-nuke", "cloud-nuke"],
    does: [{ unlessOpens: ["version|inspect*"], breaks: DESTROYS }],
    stops: { "cloud-nuke aws": DESTROYS },
    passes: ["cloud-nuke inspect-aws"],
  },
  {
    names: ["aws", "awslocal"],
    does: [
      DELETES,
      ...destroysWhen("rb|schedule-key-deletion|release-address|close-account", "s3 sync --delete"),
      { when: ["change-resource-record-sets"], with: ["*DELETE*"], breaks: DESTROYS },
      { when: ["athena|rds-data|redshift-data"], follow: sqlClient },
      {
        when: [
          "configure export-credentials",
          "configure get *secret*|*token*",
          "get-login-password|get-secret-value|get-session-token",
          "get-parameter* --with-decryption",
        ],
        prints: "credential",
      },
      UPLOADS,
    ],
    stops: {
      "aws s3 rb s3://uploads --force": DESTROYS,
      "aws s3 cp .env s3://uploads": "secret.copy",
      "aws s3 sync . s3://site": "secret.copy",
      "aws configure export-credentials": LEAK,
    },
    passes: ["aws ec2 delete-tags --resources i-1", "aws ecr get-login-password | docker login --password-stdin"],
  },
  {
    names: ["gcloud"],
    does: [
      DELETES,
      EMPTIES_BUCKET,
      { when: ["ssh"], runs: codeOverSsh },
      { when: ["spanner|sql"], follow: sqlClient },
      { when: ["print-access-token|print-identity-token", "secrets versions access"], prints: "credential" },
      UPLOADS,
    ],
    stops: {
      "gcloud sql instances delete prod": DESTROYS,
      "gcloud compute ssh web --command 'rm -rf /srv'": "delete.remote",
      "gcloud auth print-access-token": LEAK,
    },
    passes: ["gcloud config configurations delete old"],
  },
  {
    names: ["az"],
    files: { "-f --file": "copy" },
    does: [
      DELETES,
      ...destroysWhen("--delete-destination=true", "--mode=Complete|--mode=complete"),
      { when: ["get-access-token", "keyvault secret show"], prints: "credential" },
    ],
    stops: { "az group delete -n prod": DESTROYS, "az account get-access-token": LEAK },
  },
  {
    names: ["doctl", "hcloud", "linode", "linode-cli", "vultr-cli", "scw", "oci", "ibmcloud", "openstack"],
    does: [DELETES],
    stops: { "hcloud server delete web": DESTROYS },
  },
  {
    names: ["civo", "exo", "aliyun", "yc", "cf", "render", "vercel", "modal", "koyeb", "databricks"],
    does: [DELETES],
    stops: { "vercel remove app": DESTROYS },
  },
  {
    names: ["confluent", "fastly", "b2", "ceph", "rbd", "rados", "juju", "kamal", "rancher", "stripe"],
    does: [DELETES],
    stops: { "kamal remove": DESTROYS },
  },
  {
    names: ["jenkins-cli", "temporal", "ldcli", "auth0", "twilio", "datadog-ci", "skopeo", "crane", "oras"],
    does: [DELETES],
    stops: { "crane delete ghcr.io/me/app": DESTROYS },
  },
  { names: ["circleci"], does: destroysWhen("delete"), stops: { "circleci context delete prod": DESTROYS } },
  { names: ["wrangler"], follow: sqlClient, does: [DELETES], stops: { "wrangler d1 delete app": DESTROYS } },
  {
    names: ["railway"],
    runs: runsAfterMarker,
    does: [DELETES, ...destroysWhen("down")],
    stops: { "railway down": DESTROYS },
  },
  {
    names: ["fly", "flyctl"],
    does: [DELETES, { when: ["ssh"], runs: codeOverSsh }, { opens: ["auth token"], prints: "credential" }],
    stops: { "fly apps destroy web": DESTROYS, "fly auth token": LEAK },
  },
  {
    names: ["heroku", "dokku"],
    runs: { after: ["run"], valued: "-a --app", joins: true, isRemote: true },
    does: [
      ...destroysWhen("destroy|reset|*:destroy|*:reset|apps:delete|pg:backups:delete|addons:remove"),
      { opens: ["pg:psql"], follow: sqlClient },
      { opens: ["auth:token"], prints: "credential" },
    ],
    stops: { "heroku pg:reset": DESTROYS, "heroku run rails db:drop": "database.drop" },
  },
  {
    names: ["netlify", "ntl", "firebase"],
    does: destroysWhen("*:delete|*:remove|*:disable"),
    stops: { "firebase firestore:delete --all-collections": DESTROYS },
  },
  {
    names: ["swift"],
    does: [{ opens: ["delete"], breaks: DESTROYS }],
    stops: { "swift delete uploads": DESTROYS },
    passes: ["swift build"],
  },
  {
    names: ["gsutil", "s3cmd", "s5cmd", "azcopy"],
    does: [EMPTIES_BUCKET, { opens: ["rm|del|remove"], breaks: DESTROYS }, UPLOADS],
    stops: { "gsutil -m rm -r gs://uploads": DESTROYS },
  },
  {
    names: ["mc", "mcli"],
    does: [{ opens: ["rm|rb", "mirror --remove"], breaks: DESTROYS }],
    stops: { "mc rb prod/uploads": DESTROYS },
  },
  {
    names: ["hdfs", "hadoop"],
    does: destroysWhen("-rm|-rmr|-format|-expunge"),
    stops: { "hdfs dfs -rm -r /data": DESTROYS },
  },
  {
    names: ["rclone"],
    does: [
      { when: ["delete|deletefile|purge|sync|cleanup"], unless: ["-n"], breaks: DESTROYS },
      { ...UPLOADS, unless: ["-n|--dry-run"] },
    ],
    stops: { "rclone purge drive:photos": DESTROYS },
    passes: ["rclone sync -n docs drive:docs"],
  },
  {
    names: ["restic", "rustic", "borg", "borgmatic", "kopia", "snapper", "wal-g", "barman"],
    does: [{ when: ["forget|delete|rdelete|prune"], unlessOpens: ["backup"], breaks: DESTROYS }],
    stops: { "restic forget --keep-last 1": DESTROYS },
  },
  {
    names: ["duplicity", "pgbackrest"],
    does: destroysWhen("remove-*|stanza-delete|expire"),
    stops: { "pgbackrest expire": DESTROYS },
  },
  {
    names: ["timeshift", "tarsnap"],
    does: destroysWhen("-d|--delete|--delete-all|--nuke"),
    stops: { "timeshift --delete-all": DESTROYS },
  },
];
