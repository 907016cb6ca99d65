// What masking adds to the real client's start and to one of its calls, and how it grows with the output.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { IN_FILE, withSecrets } from "../mask/support.ts";
import { CHECKOUT, Machine } from "../support/machine.ts";
import { bash } from "../support/model.ts";
import { timeClient } from "./client-run.ts";
import { commandStep, median, printTime, runStep, scriptStep, shuffled } from "./measure.ts";

const STARTS = 80;
const RUNS_WITH_CALLS = 8;
const CALLS = 15;
/** Less than any real model takes. The search for new secret files runs meanwhile. */
const THINKING_MS = 50;
const ARGS = ["--permission-mode", "acceptEdits", "--allowedTools", "Bash"];
const PASSING_ON = `export function register(on) {
  on("tool.call", ($, event, next) => next(event));
  on("tool.run", ($, event, next) => next(event));
  on("session.append", ($, event, next) => next(event));
}`;
const LINE = "src/orders/checkout_controller.ts:41: const receipt = await gateway.charge(order.total, apiKey);\n";

/** To the client, `cat` only reads and a script may write. */
const KINDS = [
  ["a Read", THINKING_MS, (file_path) => ({ name: "Read", input: { file_path } })],
  ["a command that reads", THINKING_MS, (path) => bash(`cat ${path}`)],
  ["a command that may write", THINKING_MS, (path) => bash(`sh show.sh ${path}`)],
  ["such a command right after another", 0, (path) => bash(`sh show.sh ${path}`)],
];

async function project(runtime, files) {
  const machine = withSecrets(new Machine({ runtime }));
  for (let n = 0; n < files; n++) machine.write(`packages/p${n % 25}/src/m${n % 400}/f${n}.ts`, "");
  for (let n = 0; n < KINDS.length * CALLS; n++)
    machine.write(`logs/${n}.log`, `${LINE.repeat(50)}connecting with ${IN_FILE}\n`);
  machine.write("config/database.yml", "host: db\n");
  machine.write("show.sh", 'cat "$1"\n');
  machine.commit("Add the packages");
  await machine.install("user", "--only", "guard,mask");
  await machine.compile();
  return machine;
}

const maskingScript = (megabytes) => `
  import { maskText } from "${CHECKOUT}/lib/mask/masking.ts";
  import { addKnownValues } from "${CHECKOUT}/lib/secrets/known-values.ts";
  const secrets = Array.from({ length: 20 }, (_, n) => ({ name: "KEY", value: n + ${JSON.stringify(IN_FILE)} }));
  const page = ${JSON.stringify(LINE)}.repeat(100) + secrets[0].value;
  const text = page.repeat(${megabytes}e6 / page.length);
  console.log(maskText(text, { values: addKnownValues(new Map(), secrets), salt: "" }).slice(-30));`;

const PATCH_SCRIPT = `
  import { maskStrings } from "${CHECKOUT}/lib/mask/masking.ts";
  import { addKnownValues } from "${CHECKOUT}/lib/secrets/known-values.ts";
  const secrets = Array.from({ length: 100 }, () => ({ name: "KEY", value: btoa(crypto.randomUUID()) + "/+" }));
  const lines = [...Array(5000).fill(${JSON.stringify(LINE)}), secrets[0].value];
  console.log(maskStrings({ lines }, { values: addKnownValues(new Map(), secrets), salt: "" }).lines.at(-1));`;

const everyKindOfCall = () =>
  KINDS.flatMap(([, delayMs, call], kind) =>
    Array.from({ length: CALLS }, (_, n) => ({ delayMs, tools: [call(`logs/${kind * CALLS + n}.log`)] })),
  );

/** One project with its mod swapped, so that nothing else differs. */
async function printAddedTime(machine) {
  const folder = join(machine.home, ".claude/skills/baton-mask");
  const files = machine.files(folder).map((path) => [path, machine.read(path)]);
  const passingOn = files.map(([path, text]) => [path, path.endsWith("register.js") ? PASSING_ON : text]);
  const off = { BATON_DISABLE: "mask" };
  const [plain, ...mods] = [
    { files: [], env: off, runs: [] },
    { name: "masking", files, runs: [] },
    { name: "a mod that only passes events on", files: passingOn, env: off, runs: [] },
  ];
  const emptyScript = scriptStep(machine, "empty.ts", "");
  const emptyStarts = [];
  for (let round = 0; round < STARTS; round++) {
    const replies = round % (STARTS / RUNS_WITH_CALLS) === 0 ? everyKindOfCall() : [];
    for (const { files, env, runs } of shuffled([plain, ...mods])) {
      rmSync(folder, { recursive: true, force: true });
      for (const [path, text] of files) machine.write(path, text);
      const { start, calls, conversation } = await timeClient(machine, replies, { args: ARGS, env });
      if (calls.length > 0 && conversation.includes(IN_FILE) !== (env === off))
        throw new Error("Masking is not as set.");
      runs.push({ start, calls });
    }
    // The first start after a heavy process is slower.
    runStep(emptyScript);
    emptyStarts.push(runStep(emptyScript));
  }

  for (const { name, runs } of mods) {
    // Each time is set against the same one of its round, since the machine's speed drifts.
    const added = (timesOf) =>
      median(runs.flatMap((run, round) => timesOf(run).map((ms, n) => ms - timesOf(plain.runs[round])[n])));
    printTime(
      `mask: ${name} adds to the client's start`,
      "bun",
      added(({ start }) => [start]),
    );
    for (const [kind, [what]] of KINDS.entries()) {
      const ms = added(({ calls }) => calls.slice(kind * CALLS, (kind + 1) * CALLS));
      printTime(
        `mask: ${name} adds to ${what}`,
        "bun",
        ms,
        `${(ms / median(emptyStarts)).toFixed(2)} empty Bun starts`,
      );
    }
  }
}

export async function cases(runtime, keep) {
  const masked = keep(await project(runtime, 5000));
  const survey = {
    name: "mask: baton mask, 5,000 files",
    steps: () => [{ ...commandStep(masked, "mask"), expect: /\.env/ }],
  };
  // The mod runs in the client's own Bun, whichever runtime the hooks use.
  if (runtime !== "bun") return [survey];
  const output = [1, 10].map((megabytes) => {
    const step = { ...scriptStep(masked, `mask-${megabytes}.ts`, maskingScript(megabytes)), expect: /masked:KEY/ };
    return { name: `mask: ${megabytes} MB of output, 20 secrets`, steps: () => [step], rounds: 3 };
  });
  await printAddedTime(keep(await project(runtime, 200)));
  const patch = { ...scriptStep(masked, "mask-patch.ts", PATCH_SCRIPT), expect: /masked:KEY/ };
  return [survey, ...output, { name: "mask: a patch of 5,000 lines, 100 secrets", steps: () => [patch], rounds: 3 }];
}
