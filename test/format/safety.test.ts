// No file is lost or damaged, and no line is changed that Claude's edit gave no reason to change.
import { spawnSync } from "node:child_process";
import { chmodSync, linkSync, lstatSync, readdirSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { changesOnlyEditedLines } from "../../lib/format/edited-lines.ts";
import { isAlive } from "../gate/rig.ts";
import { eventually } from "../support/fresh.ts";
import { COPY_RUNTIMES } from "../support/machine.ts";
import { change, edit, projectWith, provide, wrap } from "./support.ts";

const USER = "../home/.claude/baton.json";
const ownRow = (command, more = {}) => ({
  [USER]: { format: { formatters: { own: { command, extensions: [".ts"] } }, ...more } },
});
const ROWS = { "the built-in row": {}, "a row that rewrites its file": ownRow(["prettier", "--write"]) };
const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("");

function prettierProject(files = {}, options = {}) {
  const machine = projectWith({ ".prettierrc": "{}", ...files }, options);
  provide(machine, "node", "prettier");
  return machine;
}

const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", "/tmp"]).status === 0;

describe.skipIf(!canMount)("on a nearly full disk", () => {
  test.each([
    ["the built-in row", "", /the disk is full/],
    ["the built-in row", "ln disk/a.ts disk/b.ts", /the disk is full/],
    ["a row that rewrites its file", "", /the disk is full|no space/],
  ])("%s loses no function %s", async (row, step, cause) => {
    const text = lines(700, (at) => `function f${at}(a,b){if(a){if(b){return {a,b}}}}\n`);
    const machine = prettierProject({ ...ROWS[row], "disk/.keep": "", "../a.ts": text });
    // Room for the file and its copy, and not for the file and its result.
    const script = `mount -t tmpfs -o size=${step ? 48 : 80}k none disk && cp ../a.ts disk\n${step}\n"$0"; cp disk/a.ts ../after; ls -A disk >&2`;
    const call = { session_id: "s", cwd: machine.project, tool_name: "Write", tool_input: { file_path: "disk/a.ts" } };
    const argv = ["unshare", "-rm", "sh", "-c", script, join(machine.copy, "hooks/post-tool-use.ts")];
    const { stdout, stderr } = await machine.run(argv, { input: JSON.stringify(call) });
    expect(JSON.parse(stdout)).toEqual({ systemMessage: expect.stringMatching(cause) });
    expect(machine.read("../after")).toBe(text);
    expect(stderr).toBe(step ? "a.ts\nb.ts\n" : "a.ts\n");
  });
});

describe.each(COPY_RUNTIMES)("on %s", (runtime) => {
  test("a timeout ends the formatter's children, and the file is whole", async () => {
    const script = ': > "$0"; (sleep 60; echo late > a.ts) & echo $! > ../pid; wait';
    const machine = projectWith(ownRow(["sh", "-c", script], { timeoutSeconds: 1 }), { runtime });
    const { context, message } = await edit(machine, "a.ts", "\uFEFFwhole\r\n");
    expect([context, machine.read("a.ts")]).toEqual(["", "\uFEFFwhole\r\n"]);
    expect(message).toContain("took more than 1 s");
    await eventually("the end of the child", async () => !(await isAlive(machine, "../pid")), 5000);
    expect(readdirSync(machine.project).sort()).toEqual([".git", "a.ts"]);
  });

  test("links, mode and owner stay", async () => {
    const command = ["sed", "-i", "s/ugly/pretty/; s/long/l/"];
    const machine = projectWith(ownRow(command), { runtime });
    const at = (name) => join(machine.project, name);
    chmodSync(machine.write("a.ts", "ugly"), 0o764);
    symlinkSync("a.ts", at("link.ts"));
    await edit(machine, "link.ts");
    expect([machine.read("a.ts"), lstatSync(at("a.ts")).mode & 0o777]).toEqual(["pretty", 0o764]);
    expect(lstatSync(at("link.ts")).isSymbolicLink()).toBe(true);

    linkSync(at("a.ts"), at("twin"));
    for (const [text, formatted] of Object.entries({ "ș ugly": "ș pretty", "long ș": "l ș" })) {
      await edit(machine, "a.ts", text);
      expect([machine.read("a.ts"), machine.read("twin")]).toEqual([formatted, formatted]);
    }

    const theirs = machine.write("theirs.ts", "ugly");
    // Only root can give a file away, and only where that user exists in its namespace.
    spawnSync("chown", ["1000:1000", theirs]);
    const { uid, gid } = lstatSync(theirs);
    await edit(machine, "theirs.ts");
    expect([machine.read("theirs.ts"), lstatSync(theirs)]).toEqual(["pretty", expect.objectContaining({ uid, gid })]);
  });
});

describe("a row that rewrites its file", () => {
  const files = ROWS["a row that rewrites its file"];

  test("finds the file's config, and its errors name the real file", async () => {
    const machine = prettierProject({ ...files, "src/.prettierrc": { semi: false } });
    await edit(machine, "src/a.ts", "let  a=1;\n");
    expect(machine.read("src/a.ts")).toBe("let a = 1\n");
    expect((await edit(machine, "src/a.ts", "a = = 1\n")).context).toMatch(
      /could not parse.*\n.* src\/a.ts: SyntaxError/,
    );
  });

  test("keeps an edit that is made while it runs, and leaves a file that was never formatted", async () => {
    const machine = prettierProject(files);
    await change(machine, "b.ts", "let  a=1\nold()\n", "let  a=1\nnow()\n");
    expect(machine.read("b.ts")).toBe("let  a=1\nnow()\n");
    wrap(machine, "prettier", 'real "$@"; printf newer > a.ts');
    expect((await edit(machine, "a.ts", "let  a=1\n")).stdout).toBe("");
    expect(machine.read("a.ts")).toBe("newer");
  });

  test("clears away the copy that a killed hook left, and not one in use", async () => {
    const machine = prettierProject({ ...files, ".baton-format-1-0/a.ts": "", ".baton-format-2-0/a.ts": "" });
    utimesSync(join(machine.project, ".baton-format-1-0"), 1, 1);
    await edit(machine, "a.ts", "let  a=1\n");
    expect(readdirSync(machine.project).filter((name) => name.startsWith(".baton"))).toEqual([".baton-format-2-0"]);
  });
});

describe("how much is formatted", () => {
  function counting() {
    const machine = prettierProject({ "../home/runs": "" });
    wrap(machine, "prettier", 'printf x >> "$HOME/runs"; real "$@"');
    return [machine, () => machine.read("../home/runs").length];
  }

  test("one word in 600 lines that were never formatted is a change of one word", async () => {
    const before = lines(600, (at) => `var v${at} = 'old'\n`);
    const after = before.replace("v300", "renamed");
    const machine = prettierProject();
    expect((await change(machine, "a.js", before, after)).stdout).toBe("");
    expect(machine.read("a.js")).toBe(after);
  });

  test("edits in several places of a clean file cost one run", async () => {
    const [machine, runs] = counting();
    await change(machine, "a.ts", "a();\nb();\nc();\nd();\n", "x( )\nb();\nc();\ny( )\nd();\n");
    expect([machine.read("a.ts"), runs()]).toEqual(["x();\nb();\nc();\ny();\nd();\n", 1]);
  });

  test.each([
    ["LF", "\n", ""],
    ["CRLF and a BOM", "\r\n", "\uFEFF"],
  ])("a clean file with %s is formatted beyond the edit", async (_name, end, mark) => {
    const saved = (text) => mark + text.replaceAll("\n", end);
    const machine = prettierProject({ ".prettierrc": { endOfLine: "auto" } });
    await change(machine, "a.ts", saved("a();\n"), saved("if (b) {\na();\n}\n"));
    expect(machine.read("a.ts")).toBe(saved("if (b) {\n  a();\n}\n"));
  });

  test("what one edit showed of a file spares the next its second run, until the config changes", async () => {
    const [machine, runs] = counting();
    const nest = async (path) => {
      const [before, earlierRuns] = [machine.read(path), runs()];
      const { context } = await change(machine, path, before, `{\n${before}}\n`);
      return [context.includes("reformatted"), runs() - earlierRuns];
    };
    machine.write("clean.ts", "a();\n");
    machine.write("legacy.ts", "a( )\n");
    expect([await nest("clean.ts"), await nest("clean.ts")].join(" ")).toBe("true,2 true,1");
    expect([await nest("legacy.ts"), await nest("legacy.ts")].join(" ")).toBe("false,2 false,1");
    machine.write(".prettierrc", { semi: false });
    expect(await nest("clean.ts")).toEqual([false, 2]);
  });

  test("a file that comes back with other line ends is not taken for the one that was formatted", async () => {
    const machine = prettierProject();
    await edit(machine, "a.ts", "a();\nb();\n");
    await change(machine, "a.ts", "a();\r\nb();\r\n", "a();\r\nc();\r\n");
    expect(machine.read("a.ts")).toBe("a();\r\nc();\r\n");
  });

  test("a syntax error on the way does not cost a file its formatting, nor a legacy file its lines", async () => {
    const machine = prettierProject();
    for (const [first, result] of [
      ["a();\n", "if (b) {\n  a();\n}\n"],
      ["a( )\n", "if (b) {\na( )\n}\n"],
    ]) {
      expect((await change(machine, "a.ts", first, `if (b) {\n${first}`)).context).toContain("could not parse");
      await change(machine, "a.ts", `if (b) {\n${first}`, `if (b) {\n${first}}\n`);
      expect(machine.read("a.ts")).toBe(result);
    }
  });

  test("without the client's report, an Edit is undone to find the earlier text", async () => {
    const machine = prettierProject({ "clean.ts": "a();\nx( )\n", "legacy.ts": "a( )\nx( )\n" });
    for (const file_path of ["clean.ts", "legacy.ts"]) {
      const tool_input = { file_path, old_string: "b();", new_string: "x( )" };
      await machine.hook("post-tool-use", { tool_name: "Edit", tool_input });
    }
    expect([machine.read("clean.ts"), machine.read("legacy.ts")]).toEqual(["a();\nx();\n", "a( )\nx( )\n"]);
  });

  test("a result passes for the edit's own exactly when it keeps every other line", () => {
    const pieces = fc.array(fc.constantFrom("same", "edited", "added"), { minLength: 1, maxLength: 8 });
    fc.assert(
      fc.property(pieces, fc.nat(), (kinds, pick) => {
        const text = (line) => kinds.map(line).join("");
        const earlier = text((kind, at) => ({ same: `s${at}\n`, edited: `old${at}\n`, added: "" })[kind]);
        const edited = text((kind, at) => (kind === "same" ? `s${at}\n` : `new${at}\n`));
        const touched = pick % kinds.length;
        const formatted = edited.replace(new RegExp(`^.*${touched}$`, "m"), " $&");
        expect(changesOnlyEditedLines(earlier, edited, formatted)).toBe(kinds[touched] !== "same");
      }),
      { seed: 1, numRuns: 500 },
    );
    expect(changesOnlyEditedLines("a\nb\nc", "x\nb\nc", "x\nb\nc\n")).toBe(false);
    expect(changesOnlyEditedLines("a\nb\nc\n", "x\nb\nc\n", "x\nb\n\nc\n")).toBe(false);
  });
});

test("a result in which Biome replaced a symbol is refused", async () => {
  const machine = projectWith({ "biome.json": {}, "../bin/biome": "#!/bin/sh\nsed 's/✔/√/'\n" });
  expect((await edit(machine, "a.ts", '"✔";\n')).message).toContain("garbled");
  expect(machine.read("a.ts")).toBe('"✔";\n');
});

test("a syntax error in a file of secrets is placed, and not quoted", async () => {
  const machine = prettierProject();
  const broken = '{\n  "smtp": "zebra91quilt",\n  = \n}\n';
  expect((await edit(machine, "plain.json", broken)).context).toContain("zebra");
  expect((await edit(machine, "secrets.json", broken)).context).toMatch(
    /^prettier could not parse secrets.json \(3:\d+\).*\nThat is the file.*$/,
  );
});

test("a file that never parsed is not held against the edit, and test data stays as written", async () => {
  const machine = prettierProject();
  expect((await change(machine, "a.ts", "a = = 1\nold\n", "a = = 1\nnow\n")).stdout).toBe("");
  expect((await edit(machine, "test/fixtures/a.ts", "let  a=1\n")).stdout).toBe("");
  expect((await edit(machine, "test/a.ts", "let  a=1\n")).context).toContain("reformatted");
});
