// What masking adds to the real client's start and to one of its calls, and how it grows with the output.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { IN_FILE, withSecrets } from "../mask/support.ts";
import { clientEnvironment } from "../support/client.ts";
import { CHECKOUT, Machine, TOOLS } from "../support/machine.ts";
import { bash, startModel } from "../support/model.ts";
import { commandStep, scriptStep } from "./measure.ts";

const STARTS = 40;
const RUNS_WITH_CALLS = 3;
const CALLS = 40;
const PASSING_ON = `export function register(on) {
  on("tool.call", ($, event, next) => next(event));
  on("session.append", ($, event, next) => next(event));
}`;
const LINE = "src/orders/checkout_controller.ts:41: const receipt = await gateway.charge(order.total, apiKey);\n";

async function project(runtime, files) {
  const machine = withSecrets(new Machine({ runtime }));
  for (let n = 0; n < files; n++) machine.write(`packages/p${n % 25}/src/m${n % 400}/f${n}.ts`, "");
  for (let n = 0; n < CALLS; n++) machine.write(`logs/${n}.log`, `${LINE.repeat(50)}connecting with ${IN_FILE}\n`);
  machine.write("config/database.yml", "host: db\n");
  // To the client, `cat` only reads and a script may write. Real commands are about half of each.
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

/** The milliseconds from the launch of `claude -p` to its first request, and from each request to the next. */
async function timeClient(machine, env, calls, isShell) {
  const times = [];
  // The model reads `delayMs` as it answers, which marks the time of each request.
  const timed = (reply) => ({
    ...reply,
    get delayMs() {
      times.push(performance.now());
      return 0;
    },
  });
  const read = (_, n) => ({ tools: [{ name: "Read", input: { file_path: join(machine.project, `logs/${n}.log`) } }] });
  const command = (_, n) => ({ tools: [bash(`${n % 2 ? "cat" : "sh show.sh"} logs/${n}.log`)] });
  const model = startModel([...Array.from({ length: calls }, isShell ? command : read), { text: "Done." }].map(timed));
  times.push(performance.now());
  await Bun.spawn(
    [join(TOOLS, "claude"), "-p", "Hello", "--permission-mode", "acceptEdits", "--allowedTools", "Bash"],
    {
      cwd: machine.project,
      env: { ...clientEnvironment(machine, model.url), ...env },
      stdout: "ignore",
    },
  ).exited;
  model.stop();
  if (model.turns().length !== calls + 1 || (calls > 0 && model.last().includes(IN_FILE) !== "BATON_DISABLE" in env))
    throw new Error(`The client did not do as the case expects:\n${model.last().slice(-500)}`);
  return times.slice(1).map((time, n) => time - times[n]);
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** One project with its mod swapped, so that nothing else differs. */
async function printAddedTime(machine) {
  const folder = join(machine.home, ".claude/skills/baton-mask");
  const files = machine.files(folder).map((path) => [path, machine.read(path)]);
  const off = { BATON_DISABLE: "mask" };
  const setUps = [{ env: off }, { name: "mask", env: {} }, { name: "a mod that only passes events on", env: off }].map(
    (setUp) => ({ ...setUp, starts: [], calls: [], commands: [] }),
  );
  for (let round = 0; round < STARTS; round++) {
    for (const { name, env, starts, calls, commands } of setUps) {
      rmSync(folder, { recursive: true, force: true });
      for (const [path, text] of name ? files : [])
        machine.write(path, name !== "mask" && path.endsWith("register.js") ? PASSING_ON : text);
      const isShell = round % 2 === 1;
      const [start, ...gaps] = await timeClient(machine, env, round < 2 * RUNS_WITH_CALLS ? CALLS : 0, isShell);
      starts.push(start);
      (isShell ? commands : calls).push(...gaps);
    }
  }
  const [plain, ...others] = setUps;
  for (const setUp of others) {
    for (const [key, what] of Object.entries({
      starts: "the client's start",
      calls: "a call",
      commands: "a shell command",
    })) {
      const added = (pick) => (pick(setUp[key]) - pick(plain[key])).toFixed(1);
      const least = added((times) => Math.min(...times));
      console.log(
        `| mask: added to ${what} by ${setUp.name} | bun | ${added(median)} | | | | | | ${least} ms between minima |`,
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
  return [survey, ...output];
}
