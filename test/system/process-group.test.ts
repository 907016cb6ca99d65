import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { eventually, freshMachine } from "../support/fresh.ts";
import { CHECKOUT, COPY_RUNTIMES } from "../support/machine.ts";

let caller = "";
beforeAll(async () => {
  const entry = join(import.meta.dirname, "caller.js");
  const source = `import { runInGroup } from "${CHECKOUT}/lib/system/shell.ts";
    import { runtime } from "${CHECKOUT}/lib/system/runtime.ts";
    import { print } from "${CHECKOUT}/lib/system/stdout.ts";
    const [argv, options] = JSON.parse(runtime.readStdin());
    print(JSON.stringify(await runInGroup(argv, options).catch((error) => error.code)));
    runtime.exit(0);`;
  caller = await (await Bun.build({ entrypoints: [entry], files: { [entry]: source } })).outputs[0].text();
});

describe.each(COPY_RUNTIMES)("on %s", (runtime) => {
  async function run(machine, argv, options) {
    const command = [runtime, ...(runtime === "deno" ? ["run", "-A"] : []), machine.write("caller.mjs", caller)];
    const { stdout } = await machine.run(command, { input: JSON.stringify([argv, { timeoutMs: 60_000, ...options }]) });
    return stdout && JSON.parse(stdout);
  }
  const sh = (script) => ["/bin/sh", "-c", script];

  test("a program gets its input, and its two outputs stay apart and whole", async () => {
    const machine = freshMachine({ runtime, git: false });
    const input = `\uFEFF${"é".repeat(400_000)}`;
    const result = await run(machine, sh('cat; echo "$WORD" >&2; exit 3'), { input, env: { WORD: "hello" } });
    expect(result).toEqual({ code: 3, stdout: input, stderr: "hello\n" });
    expect(await run(machine, ["true"], { input })).toEqual({ code: 0, stdout: "", stderr: "" });
    expect(await run(machine, sh("kill $$"))).toEqual({ stdout: "", stderr: "" });
    expect(await run(machine, [join(machine.bin, "absent")])).toBe("ENOENT");
  });

  test.each([
    ["ends", "", {}],
    ["runs out of time", "wait", { timeoutMs: 1000 }],
    ["outlives its caller", "sleep 0.5; kill -9 $PPID; wait", {}],
  ])("nothing is left of a program that %s", async (_, ending, options) => {
    const machine = freshMachine({ runtime, git: false });
    await run(machine, sh(`sleep 100 & echo $! > child; ${ending}`), options);
    const stat = `/proc/${Number(machine.read("child"))}/stat`;
    expect(stat).toMatch(/[1-9]/);
    await eventually("the child to end", () => !existsSync(stat) || / Z /.test(machine.read(stat)), 10_000);
  });
});
