// What masking adds to the real client's start and to 40 of its calls, and how it grows with the output.
import { join } from "node:path";
import { IN_FILE, withSecrets } from "../mask/support.ts";
import { clientEnvironment } from "../support/client.ts";
import { CHECKOUT, Machine, TOOLS } from "../support/machine.ts";
import { bash, startModel, write } from "../support/model.ts";
import { commandStep, scriptStep } from "./measure.ts";

const ROUNDS = 3;
const LINE = "src/orders/checkout_controller.ts:41: const receipt = await gateway.charge(order.total, apiKey);\n";

function fortyCalls() {
  const calls = Array.from({ length: 10 }, (_, n) => [
    bash("git status --short"),
    write(`part${n}.txt`, LINE.repeat(50)),
    { name: "Read", input: { file_path: `part${n}.txt` } },
    bash(`cat debug.log; rm part${n}.txt`),
  ]);
  const replies = [...calls.flat().map((call) => ({ tools: [call] })), { text: "All done." }];
  return replies.map((reply) => ({ ...reply, when: "Make forty calls" }));
}

// Timing blocks the benchmark's own process, so the model is served by another, which ends with it.
if (import.meta.main) {
  console.log(startModel(Array.from({ length: 30 }, fortyCalls).flat()).url);
  await Bun.stdin.text();
  process.exit(0);
}

async function monorepo(runtime, features) {
  const machine = withSecrets(new Machine({ runtime }));
  for (let n = 0; n < 5000; n++) machine.write(`packages/p${n % 25}/src/m${n % 400}/f${n}.ts`, "");
  machine.write("debug.log", `${LINE.repeat(50)}connecting with ${IN_FILE}\n`);
  machine.commit("Add the packages");
  await machine.install("user", "--only", features);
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

async function inTheClient(plain, masked) {
  const server = Bun.spawn([process.execPath, import.meta.filename], { stdin: "pipe" });
  const url = new TextDecoder().decode((await server.stdout.getReader().read()).value).trim();
  const pair = (name, prompt, expect, rounds) => {
    const argv = [join(TOOLS, "claude"), "-p", prompt, "--permission-mode", "bypassPermissions"];
    const on = (machine) => () => [{ machine, argv, env: clientEnvironment(machine, url), expect }];
    const versus = `mask: ${name}, guard alone`;
    return [
      { name: versus, steps: on(plain), rounds },
      { name: `mask: ${name}, guard and mask`, steps: on(masked), rounds, versus },
    ];
  };
  return [
    ...pair("client start", "Hello", /ok/, 9),
    ...pair("client, 40 calls", "Make forty calls", /All done/, ROUNDS),
  ];
}

export async function cases(runtime, keep) {
  const masked = keep(await monorepo(runtime, "guard,mask"));
  const survey = {
    name: "mask: baton mask, 5,000 files",
    steps: () => [{ ...commandStep(masked, "mask"), expect: /\.env/ }],
  };
  // The mod runs in the client's own Bun, whichever runtime the hooks use.
  if (runtime !== "bun") return [survey];
  const output = [1, 10].map((megabytes) => {
    const step = { ...scriptStep(masked, `mask-${megabytes}.ts`, maskingScript(megabytes)), expect: /masked:KEY/ };
    return { name: `mask: ${megabytes} MB of output, 20 secrets`, steps: () => [step], rounds: ROUNDS };
  });
  return [survey, ...output, ...(await inTheClient(keep(await monorepo(runtime, "guard")), masked))];
}
