import { linkSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { conversation } from "../search/support.ts";
import { commandStep, hookStep, installedMachine, scriptStep } from "./measure.ts";
import { historyWriter, wordAt } from "./search-history.ts";

const WORDS = [30, 400, 2500, 9000].map(wordAt);
const PARSE_EACH_LINE = `import { readdirSync, readFileSync } from "node:fs";
for (const name of readdirSync(FOLDER))
  for (const line of readFileSync(FOLDER + "/" + name, "utf8").split("\\n")) if (line) JSON.parse(line);`;

const searchStep = (machine, ...words) => ({
  ...commandStep(machine, "search", "--all", ...words),
  expect: /claude --resume/,
});

function firstSearch(name, machine, more) {
  const steps = () => {
    rmSync(join(machine.env.XDG_CACHE_HOME ?? join(machine.home, ".cache"), "baton/search"), {
      recursive: true,
      force: true,
    });
    return [searchStep(machine, ...WORDS)];
  };
  return { name, steps, warmUps: 0, ...more };
}

/** The same transcripts ten times over, under other ids. */
function tenTimes(machine, transcripts) {
  const folder = join(machine.home, ".claude/projects/copies");
  mkdirSync(folder, { recursive: true });
  for (const { id, path } of transcripts)
    for (let copy = 0; copy < 10; copy++) linkSync(path, join(folder, `${copy}${id}.jsonl`));
}

export async function cases(runtime, keep) {
  const [machine, small] = [keep(await installedMachine(runtime)), keep(await installedMachine(runtime))];
  const grow = historyWriter();
  const transcripts = Array.from({ length: 200 }, (_, at) => grow(conversation(machine, `${at}a`), 1_180_000));
  grow(conversation(small, "a"), 1);
  await small.baton(["pin", "Staging is db-7.internal"]);
  const folder = JSON.stringify(dirname(transcripts[0].path));
  const parsing = scriptStep(machine, "parse.ts", PARSE_EACH_LINE.replaceAll("FOLDER", folder));
  const slash = (on, command_args) =>
    hookStep(on, "user-prompt-expansion", { command_name: "handoff", command_args, prompt: "/handoff" });
  const fixed = (name, step, more) => ({ name, steps: () => [step], rounds: 10, ...more });
  const [parse, first, later] = [
    "parse each line of 250 MB",
    "first search, 250 MB",
    "search, 200 conversations, 250 MB",
  ];
  const all = [
    fixed(parse, parsing, { rounds: 3, warmUps: 0 }),
    firstSearch(first, machine, { rounds: 3, versus: parse }),
    fixed(later, searchStep(machine, ...WORDS)),
    fixed("search, with a typo", searchStep(machine, ...WORDS, `${wordAt(9001)}k`), { versus: later }),
    {
      name: "search, after a turn",
      rounds: 10,
      versus: later,
      steps: () => grow(transcripts[0], 1) && [searchStep(machine, ...WORDS)],
    },
    fixed("/handoff resume WORDS", { ...slash(machine, `resume ${WORDS.join(" ")}`), expect: /Other matches/ }),
    fixed("search, 1 conversation", commandStep(small, "search", wordAt(1))),
    fixed("baton pin", { ...commandStep(small, "pin"), expect: /Staging/ }),
    fixed("/handoff pin", { ...slash(small, "pin Staging is db-7.internal"), expect: /Staging/ }),
    fixed("baton config set", commandStep(small, "config", "set", "gate.timeoutSeconds", "60")),
    fixed("baton completions", commandStep(small, "completions", "zsh")),
  ];
  // How the cost grows does not depend on the runtime, and these take the longest.
  if (runtime !== "bun") return all;
  const large = keep(await installedMachine(runtime));
  // The first one grows between rounds.
  tenTimes(large, transcripts.with(0, grow(conversation(small, "b", "/elsewhere"), 1_180_000)));
  return [
    ...all,
    firstSearch("first search, 2.5 GB", large, { rounds: 1, versus: first }),
    fixed("search, 2,000 conversations, 2.5 GB", searchStep(large, ...WORDS), { rounds: 5, versus: later }),
  ];
}
