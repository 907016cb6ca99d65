import type { Run } from "./effects.ts";
import { isListed } from "./programs/options.ts";

const ALWAYS =
  "head tail grep egrep fgrep cat cd echo printf ls jq wc sort uniq cut tr read [ test true false : basename dirname " +
  "pwd date stat which seq diff sleep exit continue break xargs timeout env nl file du df realpath readlink";
const GIT = "log show diff status ls-tree ls-files cat-file rev-parse rev-list grep blame show-ref merge-base";
const GH = /^(?:api|(?:pr|issue|run|repo) (?:view|list|diff|checks|status))\b/;

export function isHarmlessRun({ argv: [name = "", ...args], isOnPath }: Run): boolean {
  if (!isOnPath) return false;
  if (name === "git" && /^branch(?: (?:-[arv]+|--show-current))*$/.test(args.join(" "))) return true;
  if (name === "go") return args[0] === "doc";
  if (name === "git") return isListed(GIT, args[args[0] === "-C" ? 2 : 0] ?? "");
  if (name === "gh") return GH.test(args.join(" "));
  if (name === "sed") return args[0] === "-n" && /^[\d,$]+p$/.test(args[1] ?? "");
  return name === "find" || isListed(ALWAYS, name);
}
