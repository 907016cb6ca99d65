// Usage: bun run.ts [PATTERN]
// Each *.bench.ts exports `cases(runtime, keep)`, which returns its cases and gives `keep` each machine that it makes.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { Machine, RUNTIMES } from "../support/machine.ts";
import { measure, printRow, scriptStep } from "./measure.ts";

const ROUNDS = 40;
const files = readdirSync(import.meta.dirname)
  .sort()
  .filter((name) => name.endsWith(".bench.ts") && name.includes(process.argv[2] ?? ""));

async function rowsOf(file, runtime) {
  const machines = [];
  const keep = (machine) => machines[machines.push(machine) - 1];
  try {
    const floors = [...new Set(["bun", runtime])].map((name) => {
      const step = scriptStep(keep(new Machine({ runtime: name, git: false })), "empty.ts", "");
      return { name: "empty script", steps: () => [step] };
    });
    const { cases } = await import(`./${file}`);
    const results = measure([...floors, ...(await cases(runtime, keep))], ROUNDS);
    const [emptyBun, emptyOwn] = [results[0], results[floors.length - 1]];
    const named = (name) => results.find((result) => result.name === name);
    const lessTools = ({ median, tools = [] }) => tools.reduce((ms, tool) => ms - named(tool).median, median);
    return results.slice(floors.length - 1).map((result) => {
      const { name, median, p95, peakMb, versus, tools } = result;
      const ratios = [emptyBun, emptyOwn].map((floor) => (median / floor.median).toFixed(1));
      const comparison = named(versus)
        ? `${(lessTools(result) / lessTools(named(versus))).toFixed(2)} of "${versus}"`
        : "";
      const share = tools ? (lessTools(result) / emptyBun.median).toFixed(1) : "";
      return [name, runtime, median.toFixed(1), p95.toFixed(1), peakMb.toFixed(0), ...ratios, share, comparison];
    });
  } finally {
    for (const machine of machines) machine.remove();
  }
}

const columns = [
  "Case",
  "Runtime",
  "Median ms",
  "p95 ms",
  "Peak MB",
  "× empty Bun",
  "× own empty",
  "Less tools, × empty Bun",
  "Compared",
];
console.log(`${cpus().length} cores of ${cpus()[0].model}, ${process.platform}, Bun ${Bun.version}\n`);
printRow(columns);
printRow(columns.map(() => "---"));
for (const file of files) {
  for (const runtime of RUNTIMES.filter((name) => name === (process.env.BATON_RUNTIME ?? name)))
    (await rowsOf(file, runtime)).forEach(printRow);
}
process.exit(0);
