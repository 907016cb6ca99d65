import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, test } from "vitest";
import { CHECKOUT, RUNTIMES } from "../support/machine.ts";
import { change, edit, projectWith, provide } from "./support.ts";

const SCRIPT = "#!/bin/bash\nunused=1\necho $1\ncd a\nrm $@\ncd b\n";
const INSTALLED_DATA = join(inject("installed").copy, "../../../.local/share");

/** A machine whose PATH has no ShellCheck of this machine's, unless `kind` asks for it. */
function machineWith(kind, runtime = "bun", files = {}) {
  const machine = projectWith(files, { runtime });
  machine.env.PATH = machine.bin;
  if (kind === "native") provide(machine, "shellcheck");
  if (kind === "wasm") machine.env.XDG_DATA_HOME = INSTALLED_DATA;
  return machine;
}

for (const [kind, runtime] of [["native", "bun"], ...RUNTIMES.map((name) => ["wasm", name])]) {
  describe.skipIf(kind === "native" && !Bun.which("shellcheck"))(`${kind} on ${runtime}`, () => {
    test("gives errors, then warnings, with codes and lines, and no lesser notes", async () => {
      const { context, message } = await edit(machineWith(kind, runtime), `-a b/it's "ș"`, SCRIPT);
      expect(message).toBe("");
      expect(context.split("\n").map((line) => line.replace(/\): .*/, ")"))).toEqual([
        `ShellCheck on -a b/it's "ș":`,
        "line 5: SC2068 (error)",
        "line 2: SC2034 (warning)",
        "lines 4, 6: SC2164 (warning)",
      ]);
    });

    test("leaves out the warnings on lines that the edit did not write", async () => {
      const { context } = await change(machineWith(kind, runtime), "a.sh", SCRIPT, `${SCRIPT}cd c\n`);
      expect(context).toMatch(/^.*\nline 5: SC2068 .*\nline 7: SC2164 .*$/);
    });

    test("obeys .shellcheckrc, and takes the dialect from the name", async () => {
      const machine = machineWith(kind, runtime, { ".shellcheckrc": "# ours\r\ndisable=SC2034,SC2164 # why\r\n" });
      expect((await edit(machine, "sub/a.sh", SCRIPT)).context).toMatch(/^.*\nline 5: SC2068 .*$/);
      expect((await edit(machine, "a.bash", 'a=(1)\necho "${a[0]}"\n')).stdout).toBe("");
    });
  });
}

describe("with a stand-in on PATH", () => {
  const comments = Array.from({ length: 40 }, (_, at) => ({ line: 1, code: at, level: "error", message: "native" }));
  const native = { "../bin/shellcheck": `#!/bin/sh\necho '${JSON.stringify({ comments })}'\nexit 1\n` };

  test("the native program comes first, and a long list is cut", async () => {
    const { context } = await edit(machineWith("wasm", "bun", native), "a.sh", SCRIPT);
    expect(context).toMatch(/SC14 \(error\): native\nand 25 more$/);
  });

  test.each([
    ["a.sh", "#!/bin/zsh\necho\n", {}],
    ["a.ts", "#!/bin/sh\n// a polyglot\n", {}],
    ["Makefile", "all:\n", {}],
    ["a.sh", SCRIPT, { ".claude/baton.json": { format: { shellcheck: false } } }],
  ])("skips %s holding %j given %j", async (path, content, files) => {
    expect((await edit(machineWith("none", "bun", { ...native, ...files }), path, content)).stdout).toBe("");
  });

  test("it still runs when the formatter is missing", async () => {
    const machine = machineWith("none", "bun", { ...native, ".editorconfig": "[[shell]]\n" });
    const { context, message } = await edit(machine, "a.sh", SCRIPT);
    expect(message).toContain("calls for shfmt");
    expect(context).toContain("SC0");
  });
});

test("a machine with neither skips the lint", async () => {
  expect(await edit(machineWith("none"), "a.sh", SCRIPT)).toMatchObject({ code: 0, stdout: "", stderr: "" });
});

test.each(RUNTIMES)("an install on %s puts it in the data folder once, and not in the copy", async (runtime) => {
  const machine = projectWith({}, { runtime });
  const folder = join(machine.home, ".local/share/baton/shellcheck-wasm");
  expect((await machine.installFrom(CHECKOUT, "project")).stdout).toContain(folder);
  expect(readFileSync(join(folder, "LICENSE"), "utf8")).toContain("GNU GENERAL PUBLIC LICENSE");
  expect(existsSync(join(folder, "shellcheck.wasm"))).toBe(true);
  expect(machine.files(machine.copy).filter((path) => path.endsWith(".wasm"))).toEqual([]);
  expect((await machine.installFrom(CHECKOUT, "project")).stdout).not.toContain(folder);
  expect((await machine.baton(["install", "--user"])).code).toBe(0);
});
