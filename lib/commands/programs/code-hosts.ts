// The command lines of code hosts, and version control other than git.
import type { Call } from "../call.ts";
import { DOWNLOAD } from "../marks.ts";
import { fits } from "../phrases.ts";
import type { Program } from "../program.ts";
import { uploads } from "./uploads.ts";

const DELETES = "git.delete-remote";
const DISCARDS = "git.discard-changes";

function api(call: Call): string {
  const options = call.options("-X --method -f -F --field --raw-field -H --jq -q --input");
  const address = (options.operands[1] ?? "").replace(/^\/|\/$/g, "");
  const isWhole = /^(?:repos\/[^/]+|orgs)\/[^/]+$/.test(address);
  const isPart = fits("*/git/refs*|*/releases/*|*/branches/*|projects/*", address);
  if (options.value("-X --method")?.toUpperCase() === "DELETE" && (isWhole || isPart))
    call.harm(DELETES, `\`${call.typed}\` cannot be undone`);
  return DOWNLOAD;
}

export const CODE_HOSTS: Program[] = [
  {
    names: ["gh", "glab"],
    files: { "--body-file --input": "copy" },
    does: [
      { when: ["repo|project|release|gist delete|delete-asset"], breaks: DELETES },
      { opens: ["api graphql"], with: ["*mutation*deleteRef*"], breaks: DELETES },
      { when: ["secret|variable|codespace|issue|deploy-key|ssh-key delete|remove"], breaks: "infrastructure.destroy" },
      { opens: ["repo sync --force"], breaks: "git.force-push" },
      { opens: ["api"], when: ["*/git/refs/*"], with: ["force=true"], breaks: "git.force-push" },
      { opens: ["api"], follow: api },
      { opens: ["gist|snippet create", "release upload|create"], follow: uploads },
      { opens: ["pr|mr|issue create|comment|edit|note"], follow: (call) => call.publish([...call.args, call.stdin]) },
      { opens: ["auth token", "auth status -t|--show-token"], prints: "credential" },
      { opens: ["secret set", "auth login"], prints: "summary" },
    ],
    readOnly: [
      {
        opens: [
          "api|search|status",
          "pr|mr|issue|run|repo|release|workflow view|list|diff|checks|status|watch",
          "auth status",
        ],
      },
    ],
    stops: {
      "gh repo delete me/app": DELETES,
      "gh secret delete TOKEN": "infrastructure.destroy",
      "gh repo sync --force": "git.force-push",
      "gh gist create .env": "secret.copy",
      "gh auth token": "secret.read",
    },
    passes: ["GH_TOKEN=$(gh auth token) npm run release", "gh secret set KEY < certs/private-key.pem"],
  },
  {
    names: ["tea"],
    does: [{ when: ["repo|release delete"], breaks: DELETES }],
    stops: { "tea repo delete app": DELETES },
  },
  {
    names: ["hub"],
    follow: (call) => call.run(["git", ...call.args]),
    does: [{ opens: ["delete"], breaks: DELETES }],
    stops: { "hub delete app": DELETES, "hub reset --hard": DISCARDS },
  },
  {
    names: ["hg"],
    does: [
      { opens: ["purge", "up|update -C|--clean", "revert --no-backup"], unless: ["-p|--print"], breaks: DISCARDS },
    ],
    stops: { "hg update --clean": DISCARDS },
    passes: ["hg purge --print"],
  },
  {
    names: ["svn"],
    does: [{ opens: ["revert", "cleanup --remove-unversioned"], breaks: DISCARDS }],
    stops: { "svn revert -R .": DISCARDS },
  },
];
