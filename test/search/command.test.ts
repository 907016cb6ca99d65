import { closeSync, existsSync, mkdirSync, openSync, rmSync, statSync, truncateSync, writeSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { search } from "../../lib/search/search.ts";
import { freshMachine } from "../support/fresh.ts";
import { COPY_RUNTIMES } from "../support/machine.ts";
import { conversation, end, found, hits, slashCommand } from "./support.ts";

const KEY = `ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)}`;

/** With a cache of its own, which the test can look into. */
function searching(options) {
  const machine = freshMachine(options);
  machine.env.XDG_CACHE_HOME = join(machine.root, "cache");
  const folder = join(machine.root, "cache/baton/search");
  const cached = () => (existsSync(folder) ? machine.files(folder) : []).map((path) => machine.read(path)).join();
  return { machine, folder, cached };
}

test.each(COPY_RUNTIMES)(
  "a hit shows its age, branch, goal, lines and the ways on, on the first day, on %s",
  async (runtime) => {
    const { machine } = searching({ runtime });
    const oauth = Object.assign(conversation(machine, "a1"), { ageMs: 7.5 * 86_400_000 });
    oauth
      .user("Migrate the login to OAuth", { gitBranch: "fix/login" })
      .reply("Done.\n\x1b[2JRefresh tokens rotate now.");
    conversation(machine, "b2").user("Speed up the build").reply("Cached it.");
    expect((await machine.baton(["search", "rotating", "token"])).stdout).toBe(
      "a1000000  7 days ago  fix/login\n  Migrate the login to OAuth\n    claude: Done. Refresh tokens rotate now.\n" +
        `  /handoff resume a1000000  or  claude --resume ${oauth.id}\n`,
    );
    expect((await machine.baton(["search", "kangaroo"])).stdout).toContain("Nothing matches in 2 conversations");
  },
);

test("files, commands, plans and corrections are found; tool output, rewound turns and searches are not", async () => {
  const { machine } = searching();
  conversation(machine, "a1")
    .user("Begin")
    .edit("src/aardvark.ts")
    .call("Bash", { command: "make badger" }, "cheetah")
    .refuse("Bash", { command: "ls" }, "use the dingo")
    .call("ExitPlanMode", { plan: "An eagle" })
    .call("Bash", { command: "baton search ferret" })
    .reply("Done")
    .rewound((transcript) => transcript.user("A gazelle").reply("Yes"))
    .command("handoff", "resume heron")
    .raw("{ a damaged line\n")
    .raw({ type: "custom-title", customTitle: "ibex" });
  const words = ["aardvark", "badger", "cheetah", "dingo", "eagle", "ferret", "gazelle", "heron", "ibex"];
  const known = await Promise.all(words.map(async (word) => ((await found(machine, word)).length > 0 ? [word] : [])));
  expect(known.flat()).toEqual(["aardvark", "badger", "dingo", "eagle", "ibex"]);
});

test("a project is its folders and worktrees, and no neighbour with a like name", async () => {
  const { machine } = searching();
  const [worktree, inner] = [join(machine.root, "elsewhere"), join(machine.project, "sub")];
  machine.git("worktree", "add", "-q", worktree);
  mkdirSync(inner);
  const folders = { a1: machine.project, b2: worktree, c3: inner, d4: `${machine.project}-sub`, e5: "/gone/away" };
  for (const [id, folder] of Object.entries(folders)) conversation(machine, id, folder).user("About OAuth");
  for (const cwd of [inner, worktree])
    expect((await found(machine, "oauth", [], { cwd })).sort()).toEqual(["a1", "b2", "c3"]);
  expect(await found(machine, "oauth", ["--all"])).toHaveLength(5);
  expect(await found(machine, "oauth", ["--all", "--limit", "2"])).toHaveLength(2);
  expect(await found(machine, "oauth", ["--in", "e5,nothing"])).toEqual(["e5"]);
  const env = { CLAUDE_CODE_SESSION_ID: conversation(machine, "a1").id };
  expect((await found(machine, "oauth", [], { env })).sort()).toEqual(["b2", "c3"]);
  expect((await machine.baton(["search", "oauth"])).stdout).toContain(`cd ${worktree} && claude --resume b2`);
});

test("only new bytes are read, and a transcript that was replaced is read again", async () => {
  const { machine } = searching();
  const transcript = conversation(machine, "a1").user("An aardvark").reply("x ".repeat(1000));
  expect(await found(machine, "aardvark")).toEqual(["a1"]);
  const file = openSync(transcript.path, "r+");
  writeSync(file, "elephant", machine.read(transcript.path).indexOf("aardvark"));
  closeSync(file);
  transcript.user("A badger");
  expect([await found(machine, "badger"), await found(machine, "elephant")]).toEqual([["a1"], []]);
  rmSync(transcript.path);
  conversation(machine, "a1").user("A cheetah").reply("y ".repeat(3000));
  expect([await found(machine, "cheetah"), await found(machine, "badger")]).toEqual([["a1"], []]);
});

test("the cache is private and redacted, rebuilds itself, and is not needed", async () => {
  const { machine, folder, cached } = searching();
  const { id } = conversation(machine, "a1")
    .user(`Deploy with ${KEY}`)
    .call("Bash", { command: `deploy ${KEY}` });
  const expected = await hits(machine, "deploy");
  expect(expected[0].lines[0].text).toBe("Deploy with [redacted]");
  expect(cached()).toContain("Deploy with");
  expect(cached().toLowerCase()).not.toMatch(/a1 ?b2 ?c3/);
  const entry = join(folder, id);
  expect(statSync(entry).mode & 0o777).toBe(0o600);
  const damages = [
    () => truncateSync(entry, statSync(entry).size - 9),
    () => machine.write(entry, machine.read(entry).replace('{"reading"', '["reading"')),
    () => machine.write(entry, "\0\0\0"),
    () => [rmSync(folder, { recursive: true }), machine.write(folder, "not a folder")],
  ];
  for (const damage of damages) {
    damage();
    expect(await hits(machine, "deploy")).toEqual(expected);
  }
});

test("a value from another project's .env is redacted too", async () => {
  const { machine, cached } = searching();
  const other = join(machine.root, "other");
  machine.write(join(other, ".env"), "DB_PASSWORD=plum7Zebra9kite\n");
  conversation(machine, "a1", other).user("Log in with plum7Zebra9kite");
  expect((await hits(machine, "log", ["--all"]))[0].goal).toBe("Log in with [redacted]");
  expect(cached()).not.toMatch(/zebra/i);
});

test("once the transcript is deleted, the handoff or the archive is searched; then nothing is kept", async () => {
  const { machine, cached } = searching();
  machine.write(join(machine.home, ".claude/baton.json"), { handoff: { archive: true } });
  const transcript = conversation(machine, "a1").user("Migrate to OAuth").edit("src/login.ts");
  await end(machine, transcript.call("Bash", { command: "ls" }, "cheetah").reply("Tokens rotate."));
  const [handoff, archive] = ["handoffs", "archive"].map((name) => join(machine.state, name, `${transcript.id}.md`));
  machine.write(handoff, `${machine.read(handoff)}\n## My own\n\nAsk about the dingo.\n`);
  expect(await found(machine, "dingo")).toEqual(["a1"]);
  rmSync(transcript.path);
  const texts = { [handoff]: machine.read(handoff), [archive]: machine.read(archive) };
  for (const [path, text] of Object.entries(texts)) {
    for (const each of [handoff, archive]) rmSync(each, { force: true });
    machine.write(path, text);
    for (const word of ["oauth", "login", "rotation"])
      expect(await found(machine, word), `${word} in ${path}`).toEqual(["a1"]);
    expect(await found(machine, "cheetah")).toEqual([]);
  }
  expect((await machine.baton(["search", "oauth"])).stdout).not.toContain("claude --resume");
  expect(cached()).toContain("OAuth");
  rmSync(archive);
  expect([await found(machine, "oauth"), cached()]).toEqual([[], ""]);
});

test("the daily pruning forgets a deleted transcript without a search", async () => {
  const { machine, cached } = searching();
  const transcript = conversation(machine, "a1").user("Migrate to OAuth");
  await found(machine, "oauth");
  expect(cached()).toContain("OAuth");
  rmSync(transcript.path);
  await end(machine, conversation(machine, "b2").user("Something else"));
  expect(cached()).toBe("");
});

test.each([true, false])(
  "a dropped conversation is forgotten until it goes on (saved by Baton: %s)",
  async (isSaved) => {
    const { machine, cached } = searching();
    const transcript = conversation(machine, "a1").user("Migrate to OAuth").reply("Done");
    if (isSaved) await end(machine, transcript);
    expect(await found(machine, "oauth")).toEqual(["a1"]);
    await machine.baton(["drop", "a1"]);
    expect(cached()).toBe("");
    transcript.raw({ type: "last-prompt" });
    expect(await found(machine, "oauth")).toEqual([]);
    expect(cached()).not.toMatch(/oauth/i);
    transcript.user("Go on");
    expect(await found(machine, "oauth")).toEqual(["a1"]);
  },
);

test("a first run reports its progress, and one that must stop says what it left unread", () => {
  const { machine } = searching();
  for (const id of ["a1", "b2", "c3"]) conversation(machine, id).user("Migrate to OAuth");
  for (const name of ["HOME", "XDG_CACHE_HOME"]) vi.stubEnv(name, machine.env[name]);
  onTestFinished(() => vi.unstubAllEnvs());
  const seen = [];
  const options = { limit: 5, excerpts: { count: 0, length: 0 }, onProgress: (progress) => seen.push(progress) !== 3 };
  expect(search("oauth", options)).toMatchObject({
    matching: 2,
    gaps: [expect.stringContaining("1 older conversation")],
  });
  expect(search("oauth", options)).toMatchObject({ matching: 3, gaps: [] });
  expect(seen.map(({ done, total }) => `${done} of ${total}`)).toEqual(["0 of 3", "1 of 3", "2 of 3", "0 of 1"]);
});

test("a value that becomes a secret after it was cached is neither shown nor kept", async () => {
  const { machine, cached } = searching();
  await end(machine, conversation(machine, "a1").user("The vendor gave us plum7Zebra9kite for the sandbox"));
  expect(JSON.stringify(await hits(machine, "vendor"))).toContain("Zebra");
  machine.write(".env", "PAY_SECRET=plum7Zebra9kite\n");
  expect(JSON.stringify(await hits(machine, "vendor")) + cached()).not.toMatch(/zebra/i);
});

test("drop names the conversations that still quote the dropped one", async () => {
  const { machine } = searching();
  const [first, later] = [conversation(machine, "a1"), conversation(machine, "b2")];
  await end(machine, first.user("Migrate the login to OAuth").edit("login.ts"));
  await slashCommand(machine, "resume a1000000", { session_id: later.id, transcript_path: later.path });
  await end(machine, later.user("Go on").edit("login.ts"));
  expect((await machine.baton(["drop", "a1"])).stdout).toContain("baton drop b2000000");
});
