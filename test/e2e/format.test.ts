import { expect, test } from "vitest";
import { projectWith, provide } from "../format/support.ts";
import { printClient } from "../support/client.ts";
import { RUNTIMES } from "../support/machine.ts";
import { bash, scriptedModel, write } from "../support/model.ts";

const change = (file_path, old_string, new_string) => ({ name: "Edit", input: { file_path, old_string, new_string } });

test.each([
  [RUNTIMES[0], "user"],
  [RUNTIMES[1], "project"],
])("on %s, from a %s install, Claude hears of each result and its next Edit works", async (runtime, scope) => {
  const machine = projectWith({ ".prettierrc": "{}" }, { runtime });
  provide(machine, "node", "prettier");
  await machine.install(scope);
  const file = `${machine.project}/-a b/it's ș.ts`;
  const steps = [
    write(file, "const  a='one'\nconst b = 2;\n"),
    // With no Read in between: once on a line that the formatter rewrote, and once on a line that it left.
    change(file, 'const a = "one";', "const  a='uno'"),
    change(file, "const b = 2;", "const b = = 2;"),
    change(file, "= = 2;", "=3"),
    write(file, "const  c=4"),
    write(`${machine.project}/run.sh`, "#!/bin/sh\ncd somewhere\n"),
  ];
  const model = scriptedModel([...steps.map((step) => ({ tools: [step] })), { text: "Done." }]);
  const client = printClient(machine, model);
  expect(await client.say("Go.")).toBe("Done.");

  const turns = model.turns().map(({ text }) => text);
  expect(turns[1]).toContain("prettier reformatted -a b/it's ș.ts (now line 1)");
  expect(turns[2]).not.toContain("SyntaxError");
  expect(turns[3]).toMatch(/prettier could not parse .*\n.*SyntaxError/);
  expect(turns[3]).toContain("If a later edit to it reports no error, it is mended.");
  expect(turns[6]).toContain("line 2: SC2164 (warning)");
  expect(JSON.stringify(model.turns().at(-1).body.messages)).not.toContain('"is_error":true');
  expect(machine.read(file)).toBe("const c = 4;\n");
});

test.each(RUNTIMES)("on %s, what a command line writes is formatted, and a legacy file is not", async (runtime) => {
  const legacy = "let  a=0\r\nlet  b=0\r\nlet  c\r\n";
  const files = { ".prettierrc": "{}", "clean.ts": "let a = 0;\n", "legacy.ts": legacy, "edited.ts": legacy };
  const machine = projectWith({ ...files, gen: "#!/bin/sh\necho 'let  a=1'\n" }, { runtime });
  provide(machine, "node", "prettier");
  await machine.installShared();
  const edited = `${machine.project}/edited.ts`;
  const steps = [
    bash("sed -i 's/0/1+1/' clean.ts legacy.ts"),
    bash("cat > new.ts <<'EOF'\nlet  a=1\nEOF\nprintf '#!/bin/sh\\ncd a\\n' > run.sh; exit 3"),
    bash("./gen > made.ts"),
    { name: "Read", input: { file_path: edited } },
    change(edited, "b=0", "b=1"),
  ];
  const model = scriptedModel([...steps.map((step) => ({ tools: [step] })), { text: "Done." }]);
  expect(await printClient(machine, model).say("Go.")).toBe("Done.");

  expect(["clean", "legacy", "new", "made", "edited"].map((name) => machine.read(`${name}.ts`))).toEqual([
    "let a = 1 + 1;\n",
    legacy.replaceAll("0", "1+1"),
    "let a = 1;\n",
    "let  a=1\n",
    legacy.replace("b=0", "b=1"),
  ]);
  expect(model.last()).toMatch(/reformatted clean.ts[\s\S]*reformatted new.ts[\s\S]*SC2164/);
});

test("the calls of one reply find the text that Claude had in mind", async () => {
  const machine = projectWith({ ".prettierrc": "{}", "a.ts": "a();\nb();\nc();\n" });
  provide(machine, "node", "prettier");
  await machine.installShared();
  const [split, remove] = ["sed -i '1s/.*/x();y();/' a.ts", "sed -i 2d a.ts"].map((command) => bash(command));
  const model = scriptedModel([{ tools: [split, remove] }, { text: "Done." }]);
  const client = printClient(machine, model);
  await client.say("Go.");
  expect(machine.read("a.ts")).toBe("x();\ny();\nc();\n");

  const seds = ["s/\\x27dev/\\x27prod/", "2d"].map((script) => bash(`sed -i '${script}' b.ts`));
  model.script.push({ tools: [write("b.ts", "use('dev');keep()\ndrop()\n"), ...seds] });
  await client.say("Go on.");
  expect(machine.read("b.ts")).toBe('use("prod");\nkeep();\n');

  const script = `node -e "fs.writeFileSync('c.ts', fs.readFileSync('c.ts', 'utf8').replace(/'a/, '\\x27b'))"`;
  model.script.push({ tools: [write("c.ts", "use('a')\n"), bash(script)] });
  await client.say("With a script.");
  expect(machine.read("c.ts")).toBe('use("b");\n');

  model.script.push({
    tools: [
      bash("echo 'let  d=1' > d.ts"),
      bash("git add d.ts"),
      bash("echo 'let  e=1' > e.ts"),
      bash("git checkout -qb topic"),
    ],
  });
  await client.say("And stage it.");
  expect([machine.read("d.ts"), machine.read("e.ts")]).toEqual(["let  d=1\n", "let e = 1;\n"]);

  model.script.push({ tools: [write("f.ts", "use('old')\n"), bash("sed -i 's/old/new/g' f.ts && git add f.ts")] });
  await client.say("Rename it.");
  expect(machine.git("show", ":f.ts")).toBe('use("new");');

  const edits = [change("b.ts", "keep();", "one();two();\nthree();"), change("b.ts", "prod", "test")];
  model.script.push({ tools: [...edits, bash("sed -i 2d b.ts")] });
  await client.say("After two edits.");
  expect(machine.read("b.ts")).toBe('use("test");\nthree();\n');

  // The rename builds on the formatted text, so the command has to wait for the next reply.
  const renamed = [change("b.ts", "three();", "one();two();"), bash("sed -i 's/test/live/' b.ts")];
  const mention = bash(`node -e "console.log('b.ts')"`);
  model.script.push({ tools: [...renamed, mention, bash("sed -i 2d b.ts")] }, { tools: [bash("sed -i 3d b.ts")] });
  await client.say("And again.");
  expect(model.last().match(/b.ts was reformatted between your edits/g)).toHaveLength(1);
  expect(machine.read("b.ts")).toBe('use("live");\none();\n');
});

test("after an Edit, each way of cutting a file by its lines cuts those that Claude had in mind", async () => {
  const CUT = "fs.writeFileSync('$', fs.readFileSync('$', 'utf8').split('\\n').toSpliced(2, 1).join('\\n'))";
  const WAYS = [
    ["sed -n 3p $ > part-$", "sed -i 3d $"],
    ["awk 'NR != 3' $ > next && mv next $"],
    ["sed 3d $ > next && mv next $"],
    ["{ head -2 $; tail -n +4 $; } > next && mv next $"],
    ["mv $ next", "sed 3d next > $"],
    ["cp $ copy-$", "sed -i 3d copy-$", "mv copy-$ $"],
    [`node -e "${CUT}"`],
    [`node --input-type=commonjs -e "${CUT}"`],
    [`cat > cut.cjs <<'EOF'\nconst fs = require("fs"); ${CUT}\nEOF\nnode cut.cjs`],
    ["echo 'more();' >> $", "sed -i '3d;5d' $"],
  ];
  const names = WAYS.map((_, n) => `f${n}.ts`);
  const files = Object.fromEntries(names.map((name) => [name, "a();\nkeep();\ndrop();\nlast();\n"]));
  const machine = projectWith({ ".prettierrc": "{}", ...files });
  provide(machine, "node", "prettier");
  await machine.installShared();
  const replies = names.flatMap((name, n) => [
    { tools: [{ name: "Read", input: { file_path: name } }] },
    { tools: [change(name, "a();", "x();y();"), ...WAYS[n].map((line) => bash(line.replaceAll("$", name)))] },
  ]);
  await printClient(machine, scriptedModel(replies)).say("Go.");
  // A file that has been moved meanwhile is not formatted again.
  for (const name of names) expect(machine.read(name), name).toMatch(/^x\(\);\n?y\(\);\nkeep\(\);\nlast\(\);\n$/);
  expect(machine.read("f0.ts")).toContain("x();\ny();");
  expect(machine.read("part-f0.ts")).toBe("drop();\n");
});

test("after a Write, a commit, a check and a copy get the formatted text", async () => {
  const machine = projectWith({ ".prettierrc": "{}" });
  provide(machine, "node", "prettier");
  await machine.installShared();
  const after = (name, ...lines) => ({ tools: [write(name, "use('a')\n"), ...lines.map((line) => bash(line))] });
  const model = scriptedModel([
    after("a.js", `git add a.js && git -c user.name=T -c user.email=t@example.invalid commit -qm "patch a.js"`),
    after("b.js", `node -c b.js && node -e "console.log('b.js')" && prettier --check b.js && touch checked`),
    after("c.js", "mv c.js d.js", "cp d.js e.js"),
    after("f.js", "echo 'more();' >> f.js", "prettier --check f.js && touch appended"),
    after("g.js", "cat g.js > h.js", `node -e "process.stdout.write('g.js')" && git add g.js`),
  ]);
  await printClient(machine, model).say("Go.");
  const texts = [
    `${machine.git("show", "HEAD:a.js")}\n`,
    machine.read("d.js"),
    machine.read("e.js"),
    machine.read("h.js"),
    `${machine.git("show", ":g.js")}\n`,
  ];
  expect(texts).toEqual(Array(5).fill('use("a");\n'));
  expect([machine.read("checked"), machine.read("appended")]).toEqual(["", ""]);
});

test.each(RUNTIMES)("on %s, an Edit finds text that an earlier call of its reply wrote", async (runtime) => {
  const machine = projectWith({ ".prettierrc": "{}" }, { runtime });
  provide(machine, "node", "prettier");
  await machine.installShared();
  const edits = [change("a.ts", "use('a')", "use('b')\nuse('c')"), change("a.ts", "'b')\nuse('c'", "'d', 'e'")];
  const missing = change("a.ts", "never there", "x");
  const model = scriptedModel([
    { tools: [write("a.ts", "use('a')\nkeep(1)\n"), ...edits, missing, bash("git add a.ts")] },
  ]);
  await printClient(machine, model).say("Go.");
  expect(machine.git("show", ":a.ts")).toBe('use("d", "e");\nkeep(1);');
  expect(machine.git("status", "--short", "a.ts")).toBe("A  a.ts");
  expect(JSON.stringify(model.turns().at(-1).body.messages).match(/"is_error":true/g)).toHaveLength(1);
});

test("an Edit changes the place that Claude had in mind, although formatting has made its text match another", async () => {
  const machine = projectWith({ ".prettierrc": "{}" });
  provide(machine, "node", "prettier");
  await machine.installShared();
  const source = "function a() {\n    go()\n}\nfunction b() { if (x) { go() } }\n";
  const everywhere = change("c.ts", "f(1, 2)", "g(1, 2)");
  const model = scriptedModel([
    { tools: [write("a.ts", source), change("a.ts", "    go()", "    stop()")] },
    { tools: [write("b.ts", "f(1, 2)\nf(1,2)\n"), change("b.ts", "f(1, 2)", "g(1, 2)")] },
    {
      tools: [write("c.ts", "f(1, 2)\nf(1,2)\n"), { ...everywhere, input: { ...everywhere.input, replace_all: true } }],
    },
    {
      tools: [write("d.ts", "use('a') // why"), bash("echo 'more()' >> d.ts"), change("d.ts", "use('a')", "use('b')")],
    },
  ]);
  await printClient(machine, model).say("Go.");
  expect(machine.read("a.ts")).toBe("function a() {\n  stop();\n}\nfunction b() {\n  if (x) {\n    go();\n  }\n}\n");
  expect([machine.read("b.ts"), machine.read("c.ts")]).toEqual(Array(2).fill("g(1, 2);\nf(1, 2);\n"));
  expect(machine.read("d.ts")).toBe('use("b"); // why\nmore();\n');
});

test("a file that was committed as Claude wrote it is formatted at its next edit", async () => {
  const machine = projectWith({ ".prettierrc": "{}" });
  provide(machine, "node", "prettier");
  await machine.installShared();
  const model = scriptedModel([
    { tools: [write("a.ts", "use('a')\ndrop()\nkeep(1)\n"), bash("sed -n 2p a.ts > part && git add -A")] },
    { tools: [change("a.ts", "keep(1)", "keep(2)")] },
  ]);
  await printClient(machine, model).say("Go.");
  expect(machine.git("show", ":a.ts")).toBe("use('a')\ndrop()\nkeep(1)");
  expect(machine.read("a.ts")).toBe('use("a");\ndrop();\nkeep(2);\n');
});

test.each([
  ["with a later command in its batch", ["user"], [bash("node a.ts")]],
  ["where one copy formats and another saves", ["project", "user"], []],
])("a loss that was then formatted can be undone, %s", async (_when, scopes, later) => {
  const machine = projectWith({ ".prettierrc": "{}" });
  provide(machine, "node", "prettier");
  for (const scope of scopes) await machine.install(scope);
  const work = "export const hours = countOf(my.own, work);\n";
  machine.write("a.ts", work);
  const model = scriptedModel([{ tools: [bash("echo 'let  z=1' > a.ts"), ...later] }]);
  await printClient(machine, model).say("Go.");
  expect(machine.read("a.ts")).toBe("let z = 1;\n");
  expect(JSON.parse((await machine.baton(["undo", "--list", "--json"])).stdout)).toHaveLength(1);
  await machine.baton(["undo", "--yes"]);
  expect(machine.read("a.ts")).toBe(work);
});

test("the client sees no fault when a hook with nothing to do leaves a large payload unread", async () => {
  const machine = projectWith({ "big.ts": `let a = 0;\n${"// An ordinary line.\n".repeat(40_000)}` });
  await machine.installShared();
  const file_path = `${machine.project}/big.ts`;
  const steps = [{ name: "Read", input: { file_path, limit: 1500 } }, change(file_path, "a = 0", "a = 1")];
  const client = printClient(machine, scriptedModel([...steps.map((step) => ({ tools: [step] })), { text: "Done." }]));
  expect(await client.say("Go.")).toBe("Done.");

  const ended = client.events().filter((it) => it.subtype === "hook_response" && it.hook_event.startsWith("PostTool"));
  expect(ended.map(({ hook_event, outcome, stderr }) => `${hook_event} ${outcome}${stderr}`)).toEqual([
    "PostToolBatch success",
    "PostToolUse success",
    "PostToolBatch success",
  ]);
  // The launcher has used up the mark.
  expect(machine.files(`${machine.state}/editing`).map((mark) => machine.read(mark))).toEqual([""]);
});
