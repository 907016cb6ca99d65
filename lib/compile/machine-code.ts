// Compiles all the hooks ahead of time, into one program for `bun --aot-program-file`.
// It takes seconds, so `promote.ts` starts it in the background, with the cache folder as its argument.
import { mkdirSync, rmSync } from "node:fs";
import { setPriority } from "node:os";
import { EVENT_TABLE } from "../contract/table.ts";
import { basename, join } from "../deps/path.ts";
import { batonDir, cacheDir } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { shortHash } from "../text/hash.ts";
import { build, ENTRY, sourcesOf } from "./bun-build.ts";
import { link, publishFor } from "./cache.ts";
import { literal, STAMP_IMPORT, selfChecking, sibling } from "./entry.ts";
import { programIn } from "./promote.ts";

const LOWEST_PRIORITY = 19;
const SCRIPTS = EVENT_TABLE.map(({ script }) => script);

async function entryOf(program: string): Promise<string> {
  const cases = SCRIPTS.map(async (name) => {
    const run = `require(${literal(join(batonDir(), "hooks", name))});`;
    const retire = `require(${sibling("retire.ts")}).retire(${literal(program)}, ${literal(name)});`;
    return `case ${literal(name)}: ${selfChecking(await sourcesOf(run), run, retire)} break;`;
  });
  return `${STAMP_IMPORT} switch (process.argv[2]) { ${(await Promise.all(cases)).join("\n")} }`;
}

/** A cache may be mounted without the right to execute, and a guard that cannot start stops every call. */
function checkGuard(program: string, scratch: string): void {
  const verdictOn = (command: string) => {
    const payload = { session_id: "compile", cwd: scratch, tool_name: "Bash", tool_input: { command } };
    const options = {
      env: { HOME: scratch, TMPDIR: scratch },
      stdin: Buffer.from(JSON.stringify(payload)),
      timeout: 60_000,
    };
    const { exitCode, stdout } = Bun.spawnSync(
      [process.execPath, `--aot-program-file=${program}`, "pre-tool-use.ts"],
      options,
    );
    return `${exitCode} ${stdout.includes('"deny"')}`;
  };
  if (verdictOn("git push") !== "0 false" || verdictOn("git push -f") !== "0 true")
    throw new Error("the guard is wrong");
}

async function compileAll(folder: string, scratch: string): Promise<void> {
  const program = programIn(folder);
  const built = programIn(scratch);
  // By way of JavaScript, because the compiler checks types and a copy lacks those of its packages.
  const [bundle] = (await build(await entryOf(program))).outputs;
  const compile = { outfile: built, aot: true, runtime: false };
  await Bun.build({ entrypoints: [ENTRY], files: { [ENTRY]: (await bundle?.text()) ?? "" }, compile });
  checkGuard(built, scratch);
  await publishFor("bun", process.execPath, built, program);
  for (const name of SCRIPTS) link(basename(program), join(folder, `${name}.aot`));
}

const [folder = ""] = runtime.args;
// The same name each time, so that a build that was killed leaves nothing for good.
const scratch = join(cacheDir(), `building-${shortHash(folder)}`);
setPriority(LOWEST_PRIORITY);
rmSync(scratch, { recursive: true, force: true });
mkdirSync(scratch, 0o700);
await compileAll(folder, scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
