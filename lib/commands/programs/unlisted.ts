import type { Call } from "../call.ts";
import type { Program } from "../program.ts";

const STORES =
  "cluster|clusters|database|databases|db|dbs|volume|volumes|bucket|buckets|instance|instances|server|servers|" +
  "vm|vms|namespace|namespaces|topic|topics|queue|queues|snapshot|snapshots";
/** As `delete-cluster`. */
const inOneWord = (verb: string): string => `${verb}-${STORES.replaceAll("|", `|${verb}-`)}`;

const COMMANDS = ["git", "sudo", "find", "terraform", "kubectl", "docker", "psql"];
/** These are common words too, so they count only before an option. */
const COMMANDS_BEFORE_OPTION = ["rm", "sh", "bash", "zsh"];

function mayWrap(call: Call): string | undefined {
  const { args } = call;
  const start = args.findIndex(
    (arg, at) => COMMANDS.includes(arg) || (COMMANDS_BEFORE_OPTION.includes(arg) && args[at + 1]?.startsWith("-")),
  );
  // In a list of packages, one such name follows another.
  const isWrapper = start >= 0 && !args.slice(0, start).some((arg) => arg === "install" || arg === "add");
  return isWrapper ? call.run(args.slice(start), { stdin: "" }) : undefined;
}

/** What is assumed of a program that has no record. */
export const UNLISTED: Program[] = [
  {
    names: ["*"],
    runs: mayWrap,
    does: [
      {
        when: [
          `${STORES} delete|destroy|drop|rm`,
          `delete|destroy|drop ${STORES}`,
          ...["delete", "destroy", "drop"].map(inOneWord),
        ],
        breaks: "infrastructure.destroy",
      },
    ],
    stops: { "acme-run --fast rm -rf src": "delete.uncommitted", "acme cluster delete prod": "infrastructure.destroy" },
    passes: ["acme install git sudo", "acme users delete bob"],
  },
];
