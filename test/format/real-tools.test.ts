// Runs each row with the real program. A row whose program is not on PATH is skipped.
import { spawnSync } from "node:child_process";
import { describe, expect, onTestFinished, test } from "vitest";
import { FORMATTERS } from "../../lib/format/formatters.ts";
import { RUNTIMES } from "../support/machine.ts";
import { dprintPlugin, REAL_TOOLS } from "./real-tools.ts";
import { change, edit, projectWith, provide, wrap } from "./support.ts";

const DEV_DEPENDENCIES = ["biome", "deno", "prettier"];

/** A version manager's shim may be on PATH and yet not work in an empty home. */
function isWorking(name) {
  if (DEV_DEPENDENCIES.includes(name)) return true;
  if (!Bun.which(name) || (name === "dprint" && !dprintPlugin())) return false;
  const env = { PATH: "/usr/bin:/bin", HOME: process.env.HOME, RUSTUP_AUTO_INSTALL: "0", CHECKPOINT_DISABLE: "1" };
  return spawnSync(Bun.which(name), REAL_TOOLS[name].probe ?? ["--version"], { env }).status === 0;
}

const FOUND = Object.keys(REAL_TOOLS).filter(isWorking);
const isFound = (name) => FOUND.includes(name);

function projectFor(name, more = {}, options = {}) {
  const machine = projectWith({ ...REAL_TOOLS[name].files, ...more }, options);
  provide(machine, "node", name);
  return machine;
}

test("every row has a case", () => {
  expect(Object.keys(REAL_TOOLS)).toEqual(FORMATTERS.map(({ name }) => name));
});

for (const [name, { extension, ugly, pretty, added, broken, excluding = [] }] of Object.entries(REAL_TOOLS)) {
  describe.skipIf(!isFound(name))(name, () => {
    const awkward = `-a b/-it's "ș" $x [id]${extension}`;

    test("formats the one file, whatever its name, and writes nothing else", async () => {
      const glob = `(g)/[id]{a,b}${extension}`;
      const wildcard = `(g)/*${extension}`;
      const matchesGlob = `(g)/ia${extension}`;
      const machine = projectFor(name, { [awkward]: ugly, [glob]: ugly, [wildcard]: ugly, [matchesGlob]: ugly });
      const files = machine.files(machine.project).sort();
      for (const path of [awkward, glob]) {
        const { context, message } = await edit(machine, path);
        expect(message).toBe("");
        expect(machine.read(path)).toBe(pretty);
        expect(context).toContain(`${name} reformatted ${path}`);
      }
      await edit(machine, wildcard);
      expect(machine.read(matchesGlob)).toBe(ugly);
      expect(machine.files(machine.project).sort()).toEqual(files);
      expect((await edit(machine, awkward)).stdout).toBe("");
    });

    const path = `a${extension}`;

    test("formats an edit to a clean file, in any locale", async () => {
      const machine = projectFor(name);
      await change(machine, path, pretty, pretty + added[0], { env: { LANG: "C" } });
      expect(machine.read(path)).toBe(pretty + added[1]);
    });

    test("leaves a file that was never formatted", async () => {
      const machine = projectFor(name);
      expect((await change(machine, path, ugly, ugly + added[0])).stdout).toBe("");
      expect(machine.read(path)).toBe(ugly + added[0]);
    });

    test("loses nothing when it dies in the middle of its result", async () => {
      const machine = projectFor(name);
      wrap(machine, name, 'real "$@" | head -c 12 | tee "$HOME/part"; kill -KILL $$');
      expect(await edit(machine, path, ugly)).toMatchObject({
        context: "",
        message: expect.stringContaining("killed"),
      });
      expect([machine.read("../home/part"), machine.read(path)]).toEqual([pretty.slice(0, 12), ugly]);
    });

    test("keeps an edit that is made while it runs", async () => {
      const machine = projectFor(name);
      wrap(machine, name, `real "$@" | tee "$HOME/result"; printf newer > '${machine.project}/${path}'`);
      expect((await edit(machine, path, ugly)).context).not.toContain("reformatted");
      expect([machine.read("../home/result"), machine.read(path)]).toEqual([pretty, "newer"]);
    });

    if (broken) {
      test("gives Claude a syntax error, and leaves the file", async () => {
        const machine = projectFor(name, {}, { runtime: "deno" });
        const { context, message } = await edit(machine, awkward, broken);
        expect(message).toBe("");
        expect(context).toContain(`${name} could not parse ${awkward}`);
        expect(context.length).toBeLessThan(2500);
        expect(machine.read(awkward)).toBe(broken);
      });
    }

    test.each(excluding)("is silent on a file excluded by %j", async (files) => {
      const machine = projectFor(name, files);
      expect((await edit(machine, `gen/a${extension}`, ugly)).stdout).toBe("");
      expect(machine.read(`gen/a${extension}`)).toBe(ugly);
      expect((await edit(machine, `src/a${extension}`, ugly)).context).toContain("reformatted");
    });
  });
}

test.each([
  ["prettier", { ".prettierrc": "a: [\n" }, ".prettierrc"],
  ["biome", { "biome.json": { unknown: 1 } }, "biome.json"],
])("a broken config of %s goes to the user, not to Claude", async (name, files, cause) => {
  const { context, message } = await edit(projectFor(name, files), "parse.ts", "let  a=1\n");
  expect(context).toBe("");
  expect(message).toContain(`${name} failed`);
  expect(message).toContain(cause);
});

describe.skipIf(!isFound("rustfmt"))("rustfmt", () => {
  test.each(RUNTIMES)("leaves the modules that a file declares, and keeps CRLF, on %s", async (runtime) => {
    const machine = projectFor("rustfmt", { "src/child.rs": "fn  b(){}\n" }, { runtime });
    await edit(machine, "src/lib.rs", "mod child;\r\nfn  a(){}\r\n");
    expect(machine.read("src/lib.rs")).toBe("mod child;\r\nfn a() {}\r\n");
    expect(machine.read("src/child.rs")).toBe("fn  b(){}\n");
  });
});

describe.skipIf(!isFound("dprint"))("dprint", () => {
  test.each(["proxy=URL\nhttps-proxy=URL", "proxy=URL\nnoproxy=127.0.0.1"])(
    "does not fetch a plugin from npm, given %j",
    async (setting) => {
      let requests = 0;
      const server = Bun.serve({
        hostname: "127.0.0.1",
        port: 0,
        fetch: () => new Response(String(++requests), { status: 404 }),
      });
      onTestFinished(() => void server.stop(true));
      const machine = projectFor("dprint", {
        "dprint.json": { plugins: ["npm:@dprint/typescript@0.95.0"] },
        ".npmrc": `registry=URL\n${setting}\n`.replaceAll("URL", server.url),
      });
      const { message } = await edit(machine, "a.ts", "let  a=1\n");
      expect(requests).toBe(0);
      expect(message).toContain("Run `dprint check` once");
    },
  );

  test("does not fetch a plugin, and uses it once the user has", async () => {
    let requests = 0;
    const fetch = () => new Response(Bun.file(dprintPlugin()), { headers: { "x-count": String(++requests) } });
    const server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch });
    onTestFinished(() => void server.stop(true));
    const machine = projectFor("dprint", { "dprint.json": { plugins: [`${server.url}typescript.wasm`] } });
    const { message } = await edit(machine, "a.ts", "let  a=1\n", { env: { NO_PROXY: "*" } });
    expect(requests).toBe(0);
    expect(message).toContain("Run `dprint check` once");

    await machine.run(["dprint", "check"]);
    expect(requests).toBe(1);
    await edit(machine, "a.ts");
    expect(machine.read("a.ts")).toBe("let a = 1;\n");
  });
});

test.skipIf(!isFound("stylua"))("an ignore file in a subfolder does not cost StyLua its config", async () => {
  const machine = projectFor("stylua", { "stylua.toml": 'indent_type = "Spaces"\n', "lua/.styluaignore": "gen\n" });
  await edit(machine, "lua/a.lua", "if a then\nb()\nend\n");
  expect(machine.read("lua/a.lua")).toBe("if a then\n    b()\nend\n");
});

test.skipIf(!isFound("clang-format"))("a language that .clang-format leaves out is no fault", async () => {
  const machine = projectFor("clang-format", { ".clang-format": "Language: Cpp\nBasedOnStyle: LLVM\n" });
  expect((await edit(machine, "a.proto", "message  A{}\n")).stdout).toBe("");
  expect((await edit(machine, "a.cpp", "int  a;\n")).context).toContain("reformatted");
});

test.skipIf(!isFound("dart"))("Dart keeps the style of the package's language version before `pub get`", async () => {
  const machine = projectFor("dart", { "pubspec.yaml": "name: a\nenvironment:\n  sdk: '>=3.4.0 <4.0.0'\n" });
  const call = "var a = f(\n  1,\n);\n";
  await edit(machine, "lib/a.dart", `var  b=1;\n${call}`);
  expect(machine.read("lib/a.dart")).toBe(`var b = 1;\n${call}`);
});

test.each([
  ["a.json", '{"a":1,,}\n'],
  ["a.yaml", "a: [\nb: 1\n  c: }\n"],
])("Deno's syntax error in %s goes to Claude", async (path, broken) => {
  const { context, message } = await edit(projectFor("deno"), path, broken);
  expect([message, context]).toEqual(["", expect.stringMatching(/could not parse[\s\S]*line 1/i)]);
});

test.skipIf(!isFound("shfmt"))("a Zsh script that ends in .sh is left alone", async () => {
  expect((await edit(projectFor("shfmt"), "a.sh", "#!/usr/bin/env zsh\nfor x (a b) echo $x\n")).stdout).toBe("");
});

const WIDE_RUBY = "Layout/IndentationWidth:\n  Width: 4\n";

for (const [name, path, files, before = REAL_TOOLS[name].ugly, after = REAL_TOOLS[name].pretty] of [
  ["dprint", "src/a.ts", { ".config/dprint.jsonc": { plugins: [dprintPlugin()] } }],
  ["prettier", "a.graphqls", { ".prettierrc": "" }, "scalar  A\n", "scalar A\n"],
  [
    "deno",
    "s/a.ts",
    { "deno.json": {}, "s/.editorconfig": "[*.ts]\nindent_size = 3\n" },
    "{a;b}",
    "{\n   a;\n   b;\n}\n",
  ],
  ["deno", "a.markdown", { "deno.json": {} }, "#  a\n", "# a\n"],
  ["zig", "a.zon", { "build.zig": "" }, ".{.a=1}\n", ".{ .a = 1 }\n"],
  ["oxfmt", "a.astro", { ".oxfmtrc.json": {} }, "a  b\n", "a  b\n"],
  ["rubocop", "a.jbuilder", { ".rubocop.yml": "" }],
  ["rubocop", "a.rb", { ".config/.rubocop.yml": WIDE_RUBY }, "if a\nb\nend\n", "if a\n    b\nend\n"],
  ["rubocop", "a.rb", { ".config/rubocop/config.yml": WIDE_RUBY }, "if a\nb\nend\n", "if a\n    b\nend\n"],
  ["black", "build/a.py", { "pyproject.toml": "[tool.black]\nexclude = 'other'\n" }],
  ["black", "build/a.py", { "pyproject.toml": "[tool.black]\n" }, "x=1\n", "x=1\n"],
  ["black", "build/a.py", { "requirements.txt": "black\n" }, "x=1\n", "x=1\n"],
  ["rustfmt", "a.rs", { "rustfmt.toml": "" }, "// @generated\nfn  a(){}\n", "// @generated\nfn a() {}\n"],
  [
    "rustfmt",
    "a.rs",
    { "rustfmt.toml": "format_generated_files = false" },
    ...Array(2).fill("// @generated\nfn  a(){}\n"),
  ],
]) {
  test.skipIf(!isFound(name))(
    `${name} ${before === after ? "leaves" : "formats"} ${path} given ${JSON.stringify(files)}`,
    async () => {
      const machine = projectWith(files);
      provide(machine, "node", name);
      expect((await edit(machine, path, before)).message).toBe("");
      expect(machine.read(path)).toBe(after);
    },
  );
}

const scripts = (...commands) => ({ "package.json": { devDependencies: { prettier: "3" }, scripts: { ...commands } } });
const hook = (id, args) => ({
  ".pre-commit-config.yaml": `repos:\n- repo: a\n  hooks:\n  - id: ${id}\n    args:${args}\n  - id: b\n    args: [-C, -bn]\n`,
});
const QUOTED = 'let  a="b"\n';

for (const [name, path, files, before, after] of [
  [
    "prettier",
    "a.js",
    scripts("prettier --single-quote --no-semi --write . && eslint --config x"),
    QUOTED,
    "let a = 'b'\n",
  ],
  [
    "prettier",
    "s/a.js",
    { ...scripts("prettier --config=etc/p.json -c ."), "etc/p.json": { semi: false } },
    QUOTED,
    'let a = "b"\n',
  ],
  ["prettier", "a.js", scripts("prettier --no-semi a", "prettier --use-tabs b"), QUOTED, QUOTED],
  ["black", "a.py", hook("black", " [--line-length=120, -S]"), "a='b'\n", "a = 'b'\n"],
  ["shfmt", "a.sh", hook("shfmt", "\n      - -i\n      - '2'"), "#!/bin/sh\n{\na\n}\n", "#!/bin/sh\n{\n  a\n}\n"],
  ["ruff", "a.py", { "ruff.toml": '[lint.flake8-quotes]\ninline-quotes = "single"\n' }, "a = 'b'\n", "a = 'b'\n"],
]) {
  test.skipIf(!isFound(name))(`${name} keeps to the style of ${JSON.stringify(files)}`, async () => {
    const machine = projectWith(files);
    provide(machine, "node", name);
    await edit(machine, path, before);
    expect(machine.read(path)).toBe(after);
  });
}
