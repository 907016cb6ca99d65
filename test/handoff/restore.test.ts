import {
  chmodSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { Terminal } from "../support/terminal.ts";

const [ALPHA, BRAVO] = ["Work on ALPHA billing", "Work on BRAVO search"];
const HOUR = 3_600_000;

describe.each(RUNTIMES)("on %s", (runtime) => {
  async function working(options = {}) {
    const machine = freshMachine({ runtime, ...options });
    const terminal = await Terminal.open(machine);
    await terminal.turn(ALPHA);
    return { machine, terminal };
  }
  const restart = async (machine, options) => (await Terminal.open(machine, options)).started;

  describe("/clear", () => {
    test("restores the work as history, in one line for the user, and touches nothing in the work tree", async () => {
      const { machine, terminal } = await working();
      machine.write("src/a.ts", "a");
      terminal.transcript.user("And test it").edit("src/a.ts").todos({ "Write the test": "pending" });
      const { handoffPath } = terminal;
      const { context, message } = await terminal.clear();
      for (const fact of [
        ALPHA,
        "And test it",
        "- Write the test",
        "- src/a.ts",
        "- ?? src/",
        "history",
        "less than a minute ago",
        handoffPath,
      ]) {
        expect(context).toContain(fact);
      }
      expect(context).toContain(
        `branch main at ${machine.git("rev-parse", "--short=7", "HEAD")}, as it was then. The listed files are as they were`,
      );
      expect(message).toBe(
        `Baton restored "${ALPHA}" (1 open task, 1 edited file, less than a minute ago). A second /clear starts clean.`,
      );
      expect(machine.git("status", "--porcelain", "--ignored", "-uall")).toBe("?? src/a.ts");
      for (const file of machine.files(machine.state)) {
        expect([statSync(file).mode & 0o777, statSync(dirname(file)).mode & 0o777]).toEqual([0o600, 0o700]);
      }
    });

    test("whose start never comes loses nothing: the next client gets the work", async () => {
      const { machine, terminal } = await working();
      terminal.transcript.user("One more thing");
      await terminal.end("clear");
      await terminal.crash();
      expect((await restart(machine)).context).toMatch(/One more thing.*ALPHA/s);
    });

    test("starts no runtime for its end, unless the conversation is not on record", async () => {
      const { machine, terminal } = await working();
      const endsQuietly = async (reason) => {
        const before = machine.read(join(machine.state, "journal"));
        await terminal.end(reason);
        return machine.read(join(machine.state, "journal")) === before;
      };
      expect([await endsQuietly("clear"), await endsQuietly("other")]).toEqual([true, false]);
      terminal.newSession();
      terminal.transcript.user(BRAVO);
      expect(await endsQuietly("clear")).toBe(false);
      expect((await terminal.start("clear")).context).toContain(BRAVO);
    });

    test("knows of a commit in a turn that had no Stop, and archives the conversation", async () => {
      const { machine, terminal } = await working();
      const archive = join(machine.state, "archive", `${terminal.id}.md`);
      machine.write(join(machine.home, ".claude/baton.json"), { handoff: { archive: true } });
      terminal.transcript.user("Move it to a branch of its own");
      machine.git("switch", "-qc", "other");
      expect((await terminal.clear()).context).toMatch(/Git is on branch other at \w+, as it was then/);
      expect(machine.read(archive)).toContain(ALPHA);
    });

    test("hides a secret of the folder that Claude was in, and one that became known after its turn", async () => {
      const { machine, terminal } = await working();
      await terminal.turn("Try it with Zq8kLm2vXp4r and Hn4rT8wQz2Lm");
      machine.write(".env", "DB_PASSWORD=Zq8kLm2vXp4r\n");
      // The search from the project's top passes over this folder.
      machine.write("node_modules/app/.env", "DB_PASSWORD=Wc7uN2pXq9Rf\n");
      terminal.cwd = terminal.transcript.cwd = join(machine.project, "node_modules/app");
      terminal.transcript.reply("It works with Wc7uN2pXq9Rf now.");
      await terminal.end("clear");
      terminal.cwd = machine.project;
      const { stdout, message } = await terminal.start("clear");
      expect(message).toContain("Try it with [redacted] and Hn4rT8wQz2Lm");
      expect(stdout).toContain("It works with [redacted] now.");
      expect(stdout).not.toMatch(/Zq8kLm2vXp4r|Wc7uN2pXq9Rf/);
    });

    test("a second one with no work between starts clean, and the handoff stays", async () => {
      const { terminal } = await working();
      const { handoffPath } = terminal;
      expect((await terminal.clear()).context).toContain(ALPHA);
      terminal.transcript.user("<command-name>/clear</command-name>");
      expect((await terminal.clear()).stdout).toBe("");
      await terminal.turn(BRAVO);
      expect((await terminal.clear()).context).not.toContain(ALPHA);
      expect(readFileSync(handoffPath, "utf8")).toContain(ALPHA);
    });

    test("a reused pid gets nothing", async () => {
      const { machine, terminal } = await working();
      await terminal.end("clear");
      await terminal.crash();
      expect((await terminal.start("clear")).stdout).toBe("");
      expect((await machine.baton(["show"])).stdout).toContain(ALPHA);
    });

    test("rebuilds from the transcript when SessionEnd never ran, even after it has moved", async () => {
      const { machine, terminal } = await working();
      const { path } = terminal.transcript.user("One more thing");
      renameSync(path, machine.write(path.replace("/project/", "/moved/"), ""));
      expect((await terminal.start("clear")).context).toMatch(/One more thing.*ALPHA/s);
    });

    test("after accepting a plan with a cleared context, no plan is repeated, and the next handoff has it", async () => {
      const { terminal } = await working();
      terminal.transcript
        .call("ExitPlanMode", { plan: `# Old\n${"Why. ".repeat(100)}\nOLD-PLAN` })
        .refuse("ExitPlanMode", { plan: "NEW-PLAN" });
      const { context } = await terminal.clear();
      expect(context).toContain(ALPHA);
      expect(context).not.toMatch(/-PLAN|interrupted/);
      terminal.transcript.user("Implement the following plan", { planContent: "NEW-PLAN" });
      expect((await terminal.clear()).context).toMatch(/Original request\n\n> NEW-PLAN.*ALPHA.*Accepted plan/s);
    });

    test("the goal, corrections and open work survive a chain, and give way to another task", async () => {
      const { terminal } = await working();
      terminal.transcript
        .refuse("Bash", { command: "npm i" }, "use pnpm")
        .todos({ Migrate: "pending" })
        .fail("make a", "E1")
        .fail("make b", "E2");
      await terminal.clear();
      terminal.transcript.call("Bash", { command: "make a" });
      let context = "";
      for (let n = 0; n < 4; n++) {
        await terminal.turn(`carry on ${n}`);
        ({ context } = await terminal.clear());
      }
      expect(context).toMatch(/## Original request\n\n> Work on ALPHA.*use pnpm.*carry on 3.*Migrate.*\$ make b/s);
      expect(context).not.toContain("$ make a");
      for (let n = 0; n < 7; n++) {
        for (let k = 0; k < 6; k++)
          terminal.transcript.user(`Fix topic ${n}.${k} ${"detail ".repeat(70)}`).reply("Done.");
        ({ context } = await terminal.clear());
      }
      expect(context).toContain("topic 6.5");
      expect(context).not.toContain("use pnpm");
      expect(context.length).toBeLessThanOrEqual(10_000);
    });

    test("a task that the next context's own tasks do not take up is carried", async () => {
      const { terminal } = await working();
      terminal.transcript.call("TaskCreate", { subject: "Old task" }, "Task #1").user("That's wrong, use pnpm");
      for (let n = 0; n < 8; n++) terminal.transcript.user(`continue ${n}`);
      await terminal.clear();
      terminal.transcript.call("TaskCreate", { subject: "New task" }, "Task #1");
      expect((await terminal.clear()).context).toMatch(
        /use pnpm.*ALPHA.*- New task\n- \(from an earlier context\) Old task/s,
      );
    });

    test("20 terminals that clear at once in one folder each get their own", async () => {
      const machine = freshMachine({ runtime });
      const terminals = Array.from({ length: 20 }, () => new Terminal(machine));
      for (const [n, { transcript }] of terminals.entries()) transcript.user(`Work on TOPIC-${n}-END`);
      const starts = await Promise.all(terminals.map((terminal) => terminal.clear()));
      expect(starts.map(({ context }) => context.match(/TOPIC-\d+-END/g))).toEqual(
        terminals.map((_, n) => [`TOPIC-${n}-END`]),
      );
    });
  });

  test("compaction restores this conversation's own, and tells the summary what to keep", async () => {
    const { machine, terminal } = await working();
    await (await Terminal.open(machine)).turn(BRAVO);
    expect((await terminal.fire("pre-compact", { trigger: "auto" })).stdout).toMatch(/^Keep in the summary: the goal/);
    expect((await terminal.compact()).context.match(/ALPHA|BRAVO/g)).toEqual(["ALPHA"]);
    await terminal.fire("post-compact", {
      compact_summary: "<analysis>Hm</analysis>\n<summary>SUMMED password=hunter22</summary>",
    });
    expect(machine.read(terminal.handoffPath)).toContain("## Compaction summary\n\n> SUMMED password=[redacted]\n");
    expect((await terminal.compact()).context).not.toContain("SUMMED");
  });

  describe("a fresh start", () => {
    test("restores a crashed conversation in full, once, however many race", async () => {
      const { machine, terminal } = await working();
      terminal.transcript.user("Deploy it").start("Bash", { command: "make deploy" });
      expect((await restart(machine)).stdout).toBe("");
      await terminal.crash();
      const starts = await Promise.all([restart(machine), restart(machine), restart(machine)]);
      const full = starts.filter(({ context }) => context);
      expect(full).toHaveLength(1);
      expect(full[0].context).toMatch(/ended unexpectedly.*not finished.*ALPHA.*make deploy \(no result recorded\)/s);
      expect(await restart(machine)).toMatchObject({
        context: "",
        message: expect.stringMatching(/^Baton has a handoff of "Work on ALPHA billing" .*resume \w{8}$/),
      });
    });

    test("restores one that was quit in the middle of a turn, and only mentions a finished one", async () => {
      const { machine, terminal } = await working();
      await terminal.quit();
      const next = await Terminal.open(machine);
      expect(next.started).toMatchObject({ context: "", message: expect.stringContaining(terminal.id.slice(0, 8)) });
      next.transcript.user(BRAVO).refuse("Bash", { command: "sleep 9" });
      await next.quit();
      expect((await restart(machine)).context.match(/ALPHA|BRAVO/g)).toEqual(["BRAVO"]);
    });

    test("restores what a context that crashed before its first prompt was started with", async () => {
      const { machine, terminal } = await working();
      await terminal.clear();
      await terminal.crash();
      expect((await restart(machine)).context).toContain(ALPHA);
    });

    test("restores a crash although another terminal was used and quit after it", async () => {
      const machine = freshMachine({ runtime });
      const [crashing, other] = [await Terminal.open(machine), await Terminal.open(machine)];
      await crashing.turn("Work on ALPHA billing");
      await crashing.crash();
      await other.turn("Write the BETA letter");
      await other.quit();
      const next = await Terminal.open(machine);
      expect(next.started.context).toContain("ALPHA");
      await next.quit();
      expect((await Terminal.open(machine)).started.context).not.toContain("ALPHA");
    });

    test.each(["a fork", "/handoff resume"])("does not restore a crash that %s has taken up", async (route) => {
      const { machine, terminal } = await working();
      await terminal.crash();
      const other = new Terminal(machine);
      await other.start(route === "a fork" ? "fork" : "resume");
      const command = { command_name: "handoff", command_args: `resume ${terminal.id}`, prompt: "" };
      if (route !== "a fork") expect((await other.fire("user-prompt-expansion", command)).context).toContain(ALPHA);
      await other.turn("That is finished and shipped");
      await other.quit();
      expect((await restart(machine)).context).toBe("");
    });

    test("only mentions a crash of more than a day ago", async () => {
      const machine = freshMachine({ runtime });
      const terminal = await Terminal.open(machine);
      terminal.transcript.ageMs = 25 * HOUR;
      await terminal.turn(ALPHA);
      await terminal.crash();
      expect(await restart(machine)).toMatchObject({ context: "", message: expect.stringContaining("25 hours ago") });
    });

    test("gives an unattended run nothing, and that run does not use the handoff up", async () => {
      const { machine, terminal } = await working();
      await terminal.crash();
      const script = await Terminal.open(machine, { env: { CLAUDE_CODE_SESSION_ATTENDED: "0" } });
      expect(script.started.stdout).toBe("");
      script.transcript.user(BRAVO);
      await script.quit();
      expect((await restart(machine)).context).toContain(ALPHA);
    });

    test("keeps worktrees apart, and follows a conversation into one", async () => {
      const { machine, terminal } = await working();
      const second = join(machine.root, "second");
      machine.git("worktree", "add", "-qb", "second", second);
      const mover = await Terminal.open(machine);
      mover.transcript.user(BRAVO).cwd = second;
      mover.transcript.edit("b.ts");
      await Promise.all([terminal.crash(), mover.crash()]);
      expect((await restart(machine)).context.match(/ALPHA|BRAVO/g)).toEqual(["ALPHA"]);
      expect((await restart(machine, { cwd: second })).context).toMatch(/branch second.*BRAVO.*- b\.ts/s);
    });
  });

  test("resume and fork get only what changed in git", async () => {
    const { machine, terminal } = await working();
    await terminal.end("resume");
    expect((await terminal.start("resume")).stdout).toBe("");
    await terminal.end("resume");
    machine.commit("Meanwhile");
    machine.write("new.ts", "");
    terminal.newSession();
    const { context } = await terminal.start("fork");
    expect(context).toMatch(/HEAD has changed since.*Newly uncommitted: \?\? new.ts/);
    expect(context).not.toContain(ALPHA);
  });

  test("what the user does between Claude's last turn and /clear is told as a change", async () => {
    const machine = freshMachine();
    machine.write("a.ts", "old");
    machine.commit("Add a");
    const terminal = await Terminal.open(machine);
    terminal.transcript.edit(machine.write("a.ts", "new"));
    await terminal.turn("Work on ALPHA");
    machine.git("stash", "-q");
    machine.git("switch", "-qc", "hotfix");
    const { context } = await terminal.clear();
    expect(context).toMatch(/git was on branch main .* is now on branch hotfix .* Listed files changed since: a.ts\./);
    expect(context).toContain("git stash list");
  });

  test.each([
    ["nobody takes it out", () => {}, true],
    ["the user pops it", (machine) => machine.git("stash", "pop"), false],
    [
      "Claude pops it quietly",
      (_, { transcript }) => transcript.call("Bash", { command: "git stash pop -q" }, ""),
      false,
    ],
  ])("Claude's stash is mentioned or not, when %s", async (_name, act, isMentioned) => {
    const { machine, terminal } = await working();
    machine.commit("Start");
    machine.write("a.ts", "new");
    terminal.transcript.call("Bash", { command: "git stash -u" }, machine.git("stash", "-u"));
    act(machine, terminal);
    expect((await terminal.clear()).context.includes("Changes were stashed")).toBe(isMentioned);
  });

  test("a file that was edited before entering a worktree is named where it is", async () => {
    const machine = freshMachine();
    machine.commit("Start");
    const terminal = await Terminal.open(machine);
    terminal.transcript.edit(machine.write("cart.ts", "new"));
    await terminal.turn("Work on the ALPHA cart");
    await terminal.clear();
    const cwd = join(machine.project, ".claude/worktrees/totals");
    machine.git("worktree", "add", "-q", cwd);
    terminal.transcript.user("Carry on with the cart, in a worktree");
    terminal.transcript.cwd = cwd;
    terminal.transcript.edit(machine.write(join(cwd, "totals.ts"), "new"));
    const { context } = await terminal.clear();
    expect(context).toContain(`- ${join(machine.project, "cart.ts")}\n`);
    expect(context).not.toContain("no longer exists");
  });

  test("a handoff says when HEAD and the listed files have changed since", async () => {
    const { machine, terminal } = await working();
    for (const file of ["a.ts", "b.ts", "c.ts"]) terminal.transcript.edit(machine.write(file, "1"));
    await terminal.quit();
    await Bun.sleep(20);
    machine.write("a.ts", "2");
    rmSync(join(machine.project, "b.ts"));
    machine.git("switch", "-qc", "other");
    const { context } = await restart(machine);
    expect(context).toMatch(
      /HEAD has changed since: .* is now on branch other .* Listed files changed since: a.ts, b.ts\./,
    );
  });

  test("a secret is in no injected text and no stored file", async () => {
    const { machine, terminal } = await working();
    const key = `ghp_${"aB3".repeat(12)}`;
    const { transcript } = terminal;
    transcript
      .user(`Use ${key}`)
      .todos({ [key]: "pending" })
      .fail(`login ${key}`, `error: ${key}`)
      .edit(key)
      .refuse("Bash", { command: key }, key);
    transcript
      .call("ExitPlanMode", { plan: key })
      .call("Bash", { command: key }, "", { backgroundTaskId: "b" })
      .start("Bash", { command: key });
    transcript.subagent("s").edit(`${key}.ts`).start("Write", { file_path: key });
    await terminal.stop(`${key}\n## Handoff notes\n${key}`, {
      background_tasks: [{ id: "b", type: "shell", status: "running", description: key }],
    });
    const { stdout } = await terminal.clear();
    expect(machine.read(transcript.path)).toContain(key);
    expect(stdout).toContain("Use [redacted]");
    expect([stdout, ...machine.files(machine.state).map((file) => machine.read(file))].join()).not.toContain(
      key.slice(0, 12),
    );
  });

  describe("bad input", () => {
    const DAMAGE = {
      missing: (path) => rmSync(path),
      empty: (path) => truncateSync(path),
      "cut in half": (path) => truncateSync(path, Math.floor(statSync(path).size / 2)),
      "not JSON": (path) => writeFileSync(path, Buffer.alloc(9000, "\xff\0{\n", "latin1")),
      "of an unknown kind": (path) => writeFileSync(path, '{"type":"hologram"}\n[]\nnull\n'.repeat(200)),
    };
    test.each(Object.keys(DAMAGE))("a transcript that is %s takes nothing from the stored handoff", async (kind) => {
      const { machine, terminal } = await working();
      await terminal.turn(BRAVO, "The latest reply.");
      await terminal.compact();
      DAMAGE[kind](terminal.transcript.path);
      for (const _ of ["with the checkpoint", "without it"]) {
        expect((await terminal.start("compact")).context).toMatch(/BRAVO.*ALPHA.*The latest reply/s);
        rmSync(join(machine.state, "checkpoints"), { recursive: true, force: true });
      }
      expect(machine.read(terminal.handoffPath)).toMatch(/BRAVO.*ALPHA.*The latest reply/s);
    });

    test.each(["", "{", '{"seal":"1:2","value":{"progress":3}}'])(
      "working records that hold %j are rebuilt",
      async (junk) => {
        const { machine, terminal } = await working();
        for (const file of machine.files(machine.state)) writeFileSync(file, junk);
        expect(await terminal.clear()).toMatchObject({
          context: expect.stringContaining(ALPHA),
          message: expect.not.stringContaining("\n"),
        });
      },
    );

    test("a damaged handoff is named and kept, and the transcript still gives the work", async () => {
      const { machine, terminal } = await working();
      const path = machine.write(terminal.handoffPath, "---\nbaton: 9\n---\nMine");
      const { context, message } = await terminal.clear();
      expect(context).toContain(ALPHA);
      expect(message).toContain(`${path} cannot be read, and is left as it is: it has format 9, from a newer Baton`);
      expect(machine.read(path)).toBe("---\nbaton: 9\n---\nMine");
    });

    test("no repository, no commits, no git program, and a git that hangs", async () => {
      const { machine, terminal } = await working({ git: false });
      expect((await terminal.start("compact")).context).toMatch(/run\.\nFull handoff.*ALPHA/s);
      machine.git("init", "-qb", "main");
      expect((await terminal.start("compact")).context).toMatch(/branch main with no commits.*ALPHA/s);
      terminal.env.PATH = machine.bin;
      expect((await terminal.start("compact")).context).toContain(ALPHA);
      machine.write(join(machine.bin, "git"), "#!/bin/sh\n/bin/sleep 200 &\nwait\n");
      expect((await terminal.clear()).context).toContain(ALPHA);
    });

    test("an unwritable state folder costs one line, and compaction still gets its handoff", async () => {
      const machine = freshMachine({ runtime });
      // A file in the folder's place stops root as well.
      chmodSync(machine.write(machine.state, ""), 0o400);
      const terminal = await Terminal.open(machine);
      const results = [
        terminal.started,
        await terminal.turn(ALPHA),
        await terminal.turn(BRAVO),
        await terminal.compact(),
        await terminal.clear(),
      ];
      expect(results[3].context).toContain(ALPHA);
      const warnings = results
        .flatMap(({ message }) => message.split("\n"))
        .filter((line) => line.startsWith("Baton:"));
      // The second is for the conversation after /clear.
      expect(warnings).toEqual(Array(2).fill(expect.stringContaining(`cannot write to ${machine.state}`)));
      expect(existsSync(terminal.handoffPath)).toBe(false);
    });

    test("a session id is never a path, and a clock that jumped back gives no negative age", async () => {
      const machine = freshMachine({ runtime });
      const terminal = new Terminal(machine);
      terminal.id = "../../../escape";
      terminal.transcript.ageMs = -48 * HOUR;
      await terminal.turn(ALPHA);
      expect((await terminal.clear()).context).toMatch(/less than a minute ago.*ALPHA/s);
      expect(machine.files(machine.root).filter((file) => file.includes("escape"))).toEqual([]);
    });
  });
});
