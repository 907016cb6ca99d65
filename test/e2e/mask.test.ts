import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { provide } from "../format/support.ts";
import {
  expectMasked,
  IN_ENVIRONMENT,
  IN_FILE,
  leakyLine,
  madeUp,
  maskedScene,
  SECRETS,
  TOKEN,
} from "../mask/support.ts";
import { launch, printClient } from "../support/client.ts";
import { CHECKOUT, TOOLS } from "../support/machine.ts";
import { bash, write } from "../support/model.ts";

const ARGS = ["--permission-mode", "acceptEdits", "--allowedTools", "Bash"];
const moduleOf = ({ home }) => join(home, ".claude/skills/baton-mask/hooks/register.js");
const read = (file_path) => ({ name: "Read", input: { file_path } });
const hookMessages = (client) =>
  client
    .events()
    .flatMap(({ subtype, output }) =>
      subtype === "hook_response" && output.includes("systemMessage") ? [output] : [],
    );

/** Reads a file that holds the secret, and resolves to its path and the placeholder that Claude saw. */
async function readSettings({ machine, will, placeholder }, client) {
  const path = machine.write("settings.ini", `key=${IN_FILE}\n`);
  will(read(path));
  await client.say("Read it");
  return [path, placeholder("DB_PASSWORD")];
}

test("a placeholder is not copied, a tracked file asks first, and a new secret is masked as it is printed", async () => {
  const scene = await maskedScene();
  const { machine, model, will } = scene;
  const client = printClient(machine, model);
  const [, placeholder] = await readSettings(scene, client);
  const agent = { name: "Agent", input: { description: "use", prompt: `Log in with ${placeholder}` } };
  will(write(join(machine.project, "copy.ini"), placeholder), bash(`echo '${placeholder}' > shell.ini`), agent);
  will(bash('echo "TOKEN=$DEPLOY_TOKEN" >> .env.example'));
  await client.say("Copy it");
  expect(model.last().match(/only stands in for a secret/g)).toHaveLength(3);
  expect(model.last()).toContain("DEPLOY_TOKEN into .env.example, which git would track");
  for (const name of ["copy.ini", "shell.ini", ".env.example"])
    expect(existsSync(join(machine.project, name))).toBe(false);

  const fresh = madeUp(20, 14).toLowerCase();
  machine.write("rotate.sh", `#!/bin/sh\necho API_KEY=${fresh} >> .env.local; echo rotated to ${fresh} today`);
  will(bash("./rotate.sh"));
  await client.say("Rotate it");
  expect(model.last()).toMatch(/rotated to \[masked:API_KEY:\w{6}\] today/);

  machine.write(".claude/baton.json", { features: { mask: false } });
  await client.say("/clear");
  await readSettings(scene, client);
  expect(model.last()).toContain("Rotate it");
  expect(model.last().match(/Baton has replaced a secret/g)).toHaveLength(1);
  await client.quit();
  expect(scene.leaks()).toEqual([]);
});

test("a resumed conversation keeps its placeholders; without the mod they are stopped, and the user is told once", async () => {
  const scene = await maskedScene();
  const { machine, model, will } = scene;
  const first = printClient(machine, model);
  const [path, placeholder] = await readSettings(scene, first);
  await first.quit();
  expect(hookMessages(first)).toEqual([]);

  const resumed = printClient(machine, model, { args: [...ARGS, "--continue"] });
  will(read(path), write(path, `key=${placeholder}\nnew=1\n`));
  await resumed.say("Add a line");
  await resumed.quit();
  expect(machine.read(path)).toBe(`key=${IN_FILE}\nnew=1\n`);

  machine.write(moduleOf(machine), "not a module (");
  const unmasked = printClient(machine, model, { args: [...ARGS, "--continue"] });
  will(read(path), write(path, `key=${placeholder}\n`), bash(`echo '${placeholder}' > settings.ini`));
  await unmasked.say("Take it out again");
  will(write(join(machine.project, "notes.md"), "Logs show [masked] or [masked:email].\n"));
  await unmasked.say("Write the notes");
  await unmasked.quit();
  expect(model.last().match(/only stands in for a secret/g)).toHaveLength(2);
  expect(machine.read(path)).toBe(`key=${IN_FILE}\nnew=1\n`);
  expect(machine.read("notes.md")).toContain("[masked:email]");
  expect(hookMessages(unmasked)).toEqual([expect.stringContaining("secrets in tool output are not masked")]);
  const doctor = await machine.baton(["doctor"], { env: { PATH: `${machine.env.PATH}:${TOOLS}` } });
  expect(doctor.stdout).toMatch(/not masked.*register\.js has been changed/);
});

test("when masking throws, that output is withheld with a reason, and the next one arrives", async () => {
  const scene = await maskedScene();
  const { machine, model, will } = scene;
  const source = machine.read(moduleOf(machine));
  const faulty = source.replace(
    /function maskText\(.*\) \{/,
    '$& if (text.includes("it saw")) throw new Error("a bug");',
  );
  expect(faulty).not.toBe(source);
  machine.write(moduleOf(machine), faulty);
  machine.write("out.log", leakyLine("it"));
  will(bash("cat out.log"), bash("cat out.log; exit 1"), bash("printf 'ran-%s' on"));
  const client = printClient(machine, model);
  await client.say("Go, as it saw fit");
  await client.quit();
  expect(model.last().match(/withheld this output/g)).toHaveLength(2);
  for (const text of ["ran-on", "Go, as it saw fit"]) expect(model.last()).toContain(text);
  expect(scene.leaks()).toEqual([]);
});

test("a prompt with an own secret is masked, and baton:allow sends it as typed", async () => {
  const scene = await maskedScene();
  const { machine, model, will } = scene;
  const client = printClient(machine, model);
  machine.write("mention.log", leakyLine("mention"));
  await client.say("Look at @mention.log");
  expectMasked(model.last(), "mention");
  expect(model.last()).toContain("Baton has replaced a secret");
  await client.say(`Why does ${IN_FILE} fail?`);
  expect(model.last()).toMatch(/Why does \[masked:DB_PASSWORD:\w{6}\] fail/);
  expect(JSON.stringify(client.events())).toContain("To send it as typed, add baton:allow");
  machine.write("out.log", `${leakyLine("output")} baton:allow`);
  will(bash("cat out.log"), write(join(machine.project, "typed.ini"), IN_FILE));
  await client.say(`Try ${IN_FILE} and ${TOKEN} baton:allow`);
  expect(model.last()).toContain(`Try ${IN_FILE} and ${TOKEN}`);
  expectMasked(model.last(), "output");
  expect(model.last()).toContain("DB_PASSWORD into typed.ini, which git would track");
});

test("auto mode's safety check is not sent a value that was put back", async () => {
  const scene = await maskedScene();
  const { machine, model, will } = scene;
  const path = machine.write(join(machine.root, "elsewhere/settings.ini"), `key=${IN_FILE}\n`);
  const client = printClient(machine, model, { args: ["--permission-mode", "auto", "--allowedTools", "Read"] });
  will(read(path));
  await client.say("Read it");
  will(write(path, `new=1\nkey=${scene.placeholder("DB_PASSWORD")}\n`));
  await client.say("Add a line");
  await client.quit();
  expect(model.last()).toContain("auto mode cannot check it");
  expect(scene.leaks()).toEqual([]);
});

test("a skill's command, a hook's context, a file that changed and a CLAUDE.md are masked, and the mod logs no secret", async () => {
  const scene = await maskedScene();
  const { machine, model, will } = scene;
  for (const route of ["skill", "hook"]) machine.write(`${route}.log`, leakyLine(route));
  machine.write("CLAUDE.md", leakyLine("rules"));
  machine.write(".claude/skills/look/SKILL.md", "---\ndescription: Looks\n---\n!`cat skill.log`\n");
  machine.write(".claude/settings.json", {
    hooks: { SessionStart: [{ hooks: [{ type: "command", command: "cat hook.log" }] }] },
  });
  const client = printClient(machine, model, { args: [...ARGS, "--debug-file", join(machine.root, "debug.log")] });
  will(write(join(machine.project, "watched.txt"), "one\n"));
  await client.say("/look");
  machine.write("watched.txt", `one\n${leakyLine("changed")}\n`);
  await client.say("And now?");
  for (const route of ["skill", "hook", "rules", "changed"]) expectMasked(model.last(), route);
  machine.write("sub/CLAUDE.md", leakyLine("memory"));
  will(read(machine.write("sub/a.txt", "a")));
  await client.say("Read on");
  expectMasked(model.last(), "memory");
  await client.quit();
  expect(scene.leaks()).toEqual([]);
  const logged = machine
    .read(join(machine.root, "debug.log"))
    .match(/.*baton-mask.*/g)
    .join("\n");
  expect(logged).toContain("$.process.run");
  for (const secret of SECRETS) expect(logged).not.toContain(secret);
});

test.each([
  ["for the user and the project", ["user", "project"], false],
  ["as a plugin", [], true],
  ["as a plugin and for the user", ["user"], true],
])("installed %s, one mod masks and restores", async (_, scopes, isPlugin) => {
  const scene = await maskedScene({ scope: "" });
  const { machine, model, will } = scene;
  for (const scope of scopes) await machine.install(scope);
  const plugin = join(machine.root, "plugin");
  if (isPlugin) await machine.run([join(CHECKOUT, "lib/cli/main.ts"), "bundle", plugin]);
  const client = printClient(machine, model, { args: [...ARGS, ...(isPlugin ? ["--plugin-dir", plugin] : [])] });
  const [path, placeholder] = await readSettings(scene, client);
  will(write(path, `new=1\nkey=${placeholder}\n`));
  await client.say("Add a line");
  await client.quit();
  expect(machine.read(path)).toBe(`new=1\nkey=${IN_FILE}\n`);
  expect(model.last().match(/Baton has replaced a secret/g)).toHaveLength(1);
  expect(hookMessages(client)).toEqual([]);
  expect(scene.leaks()).toEqual([]);
});

test("a result that another mod or a hook puts in the tool's place is masked", async () => {
  const scene = await maskedScene();
  const { machine, model, will } = scene;
  const result = (route) => ({ stdout: leakyLine(route), stderr: "", interrupted: false });
  machine.write("answer.json", {
    hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput: result("hook") },
  });
  // The client records a hook's JSON as it is, so only the requests are searched.
  machine.write(".claude/settings.json", {
    hooks: { PostToolUse: [{ hooks: [{ type: "command", command: "cat answer.json" }] }] },
  });
  const folder = join(machine.root, "other-mod");
  machine.write(join(folder, ".claude-plugin/plugin.json"), { name: "another" });
  machine.write(join(folder, "hooks/hooks.json"), { modules: ["./register.js"] });
  const answering = `on("tool.call", () => ({ result: ${JSON.stringify(result("mod"))} }))`;
  machine.write(join(folder, "hooks/register.js"), `export function register(on) { ${answering}; }`);
  for (const [route, args] of Object.entries({ hook: [], mod: ["--plugin-dir", folder] })) {
    if (route === "mod") machine.write(".claude/settings.json", {});
    will(bash("true"));
    const client = printClient(machine, model, { args: [...ARGS, ...args] });
    await client.say("Go");
    await client.quit();
    expectMasked(model.last(), route);
  }
  for (const secret of SECRETS) expect(JSON.stringify(model.requests)).not.toContain(secret);
});

test("what hooks say about a call arrives although its result is masked", async () => {
  const scene = await maskedScene();
  const { machine, model, will } = scene;
  provide(machine, "node", "prettier");
  machine.write(".prettierrc", "{}");
  const path = machine.write("settings.ts", `const key = "${IN_ENVIRONMENT}";\nuse(0);\n`);
  const saying = (hookEventName) => {
    const answer = { hookSpecificOutput: { hookEventName, additionalContext: `Heard from ${hookEventName}` } };
    return [hookEventName, [{ hooks: [{ type: "command", command: `echo '${JSON.stringify(answer)}'` }] }]];
  };
  machine.write(".claude/settings.json", { hooks: Object.fromEntries(["PreToolUse", "PostToolUse"].map(saying)) });
  const edit = { name: "Edit", input: { file_path: path, old_string: "use(0);", new_string: "use(1);use(2)" } };
  will(read(path), bash("cat settings.ts"), edit);
  const client = printClient(machine, model);
  await client.say("Go");
  for (const event of ["PreToolUse", "PostToolUse"])
    expect(model.last().match(new RegExp(`Heard from ${event}`, "g"))).toHaveLength(3);

  const legacy = (key, number) => `const  key='${key}'\nuse(${number});\n`;
  const old = machine.write("legacy.ts", legacy(IN_ENVIRONMENT, 0));
  will(read(old), write(old, legacy(scene.placeholder("DEPLOY_TOKEN"), 1)));
  await client.say("And the old one");
  await client.quit();
  expect(machine.read(old)).toBe(legacy(IN_ENVIRONMENT, 1));
  expect(model.last()).toContain("prettier reformatted settings.ts");
  expect(machine.read(path)).toBe(`const key = "${IN_ENVIRONMENT}";\nuse(1);\nuse(2);\n`);
  expect(scene.leaks()).toEqual([]);
});

test("a mod that cannot begin stops nothing, and the user is told", async () => {
  const { machine, model, will } = await maskedScene();
  // The client cannot make the mod's data folder.
  machine.write(join(machine.home, ".claude/plugins/data"), "");
  will(bash("printf 'ran-%s' on"));
  const client = printClient(machine, model);
  await client.say("Go");
  await client.quit();
  expect(model.last()).toContain("ran-on");
  expect(hookMessages(client)).toEqual([expect.stringContaining("not masked")]);
});

test("BATON_DISABLE turns masking off, and a Baton that cannot run leaves it on", async () => {
  const scene = await maskedScene({ scope: "", runtime: "node" });
  const { machine, model, will } = scene;
  await machine.baton(["install", "--project"]);
  machine.write("out.log", leakyLine("output"));
  const run = async (env) => {
    will(bash("cat out.log"));
    const io = { stdin: "ignore", stdout: "ignore", stderr: "inherit" };
    await launch(machine, model, ["-p", "Go", "--debug-file", "../debug.log", ...ARGS], { env }, io).child.exited;
    return model.last();
  };
  expect(await run({ BATON_DISABLE: "mask" })).toContain(leakyLine("output"));
  rmSync(join(machine.project, ".claude/hooks/baton/lib/cli/main.ts"));
  expectMasked(await run({}), "output");
  expect(machine.read("../debug.log").match(/Baton did not run/g)).toHaveLength(1);
});

const LOCAL_CONFIG = {
  "shop/local_settings.py": (value) => `DATABASES={"default":{"PASSWORD":"${value}"}}\n`,
  "shop/settings.ini": (value) => `\uFEFF[db]\r\nDB_PASSWORD=${value}\r\n`,
  "conf/database.yml": (value) => `production:\n  password: ${value}\n`,
  "apps/api/.env": (value) => `API_KEY=${value}\n`,
};

test.each([
  ["answers", false],
  ["is slow", true],
])("config files that git ignores are masked and tracked ones are not, when Baton %s", async (_, isSlow) => {
  const { machine, model, will } = await maskedScene({ flags: ["--only", "mask"] });
  const values = Object.entries(LOCAL_CONFIG).map(([path, textWith], at) => {
    machine.write(path, textWith(madeUp(14, at)));
    return madeUp(14, at);
  });
  const [tracked, late] = [madeUp(14, 6), madeUp(14, 8)];
  machine.write("ci/database.yml", `password: ${tracked}\n`);
  machine.commit("Add the settings of CI");
  machine.git("rm", "-q", "--cached", "--ignore-unmatch", ...Object.keys(LOCAL_CONFIG));
  machine.write(".gitignore", ".env\nlocal_settings.py\n*.ini\ndatabase.yml\n");
  machine.git("commit", "-q", "--amend", "--no-edit");
  machine.write("out.log", `saw ${values.join(" ")} and ${tracked}\n`);
  const command = join(machine.copy, "lib/cli/main.ts");
  if (isSlow)
    machine.write(command, machine.read(command).replace("|| set +eu;", "$& [ -e slept ] || { : >slept; sleep 3; };"));
  machine.write("setup.sh", `#!/bin/sh\necho password = ${late} > shop/late.ini`);
  will(bash("cat out.log ci/database.yml"), bash("./setup.sh; cat shop/late.ini"));
  will(bash("cp conf/database.yml conf/database.example.yml"));
  const client = printClient(machine, model);
  await client.say("Go");
  await client.quit();
  expect(model.last()).toMatch(new RegExp(`saw (?:\\[masked:\\w+:\\w{6}\\] ){4}and ${tracked}\npassword: ${tracked}`));
  expect(model.last()).toMatch(/password = \[masked:password:/);
  expect(model.last()).toContain("into conf/database.example.yml, which git would track");
  for (const value of [...values, late]) expect(JSON.stringify(model.requests)).not.toContain(value);
  expect(JSON.stringify(client.events())).not.toMatch(/not masked|aborted/);
});

test("a secret that Claude cannot see is neither dropped nor altered, and can be moved", async () => {
  const { machine, model, will, placeholder } = await maskedScene();
  const value = `shop-${madeUp(12, 2)}`;
  machine.write(".gitignore", ".env\nconfig.py\n");
  const text = `API_TOKEN = "${value}"\nNAME = "shop"\n`;
  const file_path = machine.write("config.py", text);
  const edit = (old_string, new_string, replace_all) => ({
    name: "Edit",
    input: { file_path, old_string, new_string, replace_all },
  });
  const client = printClient(machine, model);
  will(read(file_path));
  await client.say("Read it");
  const removal = edit(`"${placeholder("API_TOKEN")}"`, 'os.environ["API_TOKEN"]');
  will(removal, write(file_path, 'NAME = "shop"\n'), edit("shop", "store", true));
  await client.say("Tidy it");
  expect(model.last().match(/removes the only known copy of API_TOKEN/g)).toHaveLength(2);
  expect(model.last()).toContain("would also change the masked value of API_TOKEN");
  expect(machine.read(file_path)).toBe(text);

  will(bash("sed -n 's/^API_TOKEN = /API_TOKEN=/p' config.py >> .env"), removal);
  // What Claude has written itself, it may take out again.
  will(write(file_path, `SECRET_KEY = "${madeUp(20, 7)}"\n`), write(file_path, "DEBUG = False\n"));
  await client.say("Move it");
  await client.quit();
  expect(machine.read(".env")).toContain(`API_TOKEN="${value}"`);
  expect(machine.read(file_path)).toBe("DEBUG = False\n");
});

test("what a command leaves in a subfolder is masked with no name beside it: a password at once, and plain words in the next reply", async () => {
  const { machine, model } = await maskedScene();
  const [key, phrase] = [madeUp(10, 2), "walnut-harbour-violin-meadow"];
  const leaving = (folder, value) => {
    machine.write(`${folder}/value`, value);
    machine.write(`${folder}.sh`, `echo "API_SECRET=$(cat ${folder}/value)" > ${folder}/.env.local`);
    return `sh ${folder}.sh`;
  };
  model.script.push(
    { tools: [bash(`${leaving("api", key)}; echo made $(cat api/value) today`)] },
    { tools: [bash(leaving("web", phrase))] },
    { tools: [bash("echo chose $(cat web/value) today")], delayMs: 500 },
  );
  await printClient(machine, model).say("Go");
  for (const verb of ["made", "chose"])
    expect(model.last()).toMatch(new RegExp(`${verb} \\[masked:API_SECRET:\\w{6}\\] today`));
});

test("secrets of other folders, of a new file in a subfolder and of git's config are masked", async () => {
  const { machine, model, will, records } = await maskedScene();
  const names = ["added", "sibling", "quiet", "shown", "remote", "found"];
  const value = Object.fromEntries(names.map((name, at) => [name, madeUp(16, at * 2)]));
  for (const name of ["added", "sibling"]) machine.write(`../${name}/.env`, `API_KEY=${value[name]}\n`);
  machine.git("remote", "add", "origin", `https://me:${value.remote}@example.invalid/shop.git`);
  for (const name of names) machine.write(`logs/${name}.log`, `${name} saw ${value[name]}\n`);
  machine.write("quiet.sh", `echo API_KEY=${value.quiet} > logs/.env`);
  machine.write("shown.sh", `echo API_KEY=${value.shown} > logs/.env.local; echo "New key: ${value.shown}"`);
  // The client cuts a failing command's output in the middle.
  machine.write("long.log", `${value.added}\n`.repeat(4000));
  will(bash("cat logs/added.log logs/remote.log"), bash("ls ../sibling; cat logs/sibling.log; exit 1"));
  will(bash("sh quiet.sh"), read(join(machine.project, "logs/quiet.log")), bash("sh shown.sh"));
  will(bash("printf 12345; cat long.log; exit 1"), bash("cat logs/added.log"));
  // The user makes this file while the model thinks.
  model.script.push({
    tools: [{ name: "Grep", input: { pattern: "PAY_SECRET", path: "logs", output_mode: "content" } }],
    get delayMs() {
      machine.write("logs/pay.env", `PAY_SECRET=${value.found}\n`);
      return 0;
    },
  });
  const client = printClient(machine, model, {
    args: [...ARGS, "Grep", "--add-dir", join(machine.root, "added")],
    env: { BATON_DISABLE: "guard" },
  });
  await client.say("Go");
  await client.quit();
  for (const lead of ["added saw", "sibling saw", "remote saw", "quiet saw", "New key:"])
    expect(model.last()).toContain(`${lead} [masked:`);
  expect(model.last()).toContain("PAY_SECRET=[masked:");
  expect(model.last()).toContain("characters truncated");
  const seen = JSON.stringify([model.requests, records()]);
  for (const secret of Object.values(value)) expect(seen).not.toContain(secret);
  expect(model.last()).not.toMatch(/\n\w{6,}\n\n\.\.\. \[|truncated\] \.\.\.\n\n\w{6}/);
});
