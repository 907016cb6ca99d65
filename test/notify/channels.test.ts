import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { eventually } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { fakeNotifier, notifying, PERMISSION, webhookServer } from "./rig.ts";

const TITLE = "Claude Code: project (main)";
const ODD = `--help "a" 'b' $(id) \\n; <!channel> @everyone & *ș*`;
const TYPED = { ...PERMISSION, message: `${ODD}\x07\x1b]0;title\x07\x9c\u202e` };
const sequenceOf = async (machine, payload = PERMISSION) =>
  (await machine.hook("notification", payload)).answer.terminalSequence;

test.each([
  [{ TERM_PROGRAM: "iTerm.app" }, "9"],
  [{ LC_TERMINAL: "iTerm2", SSH_CONNECTION: "x" }, "9"],
  [{ TERM_PROGRAM: "WezTerm" }, "9"],
  [{ TERM: "xterm-kitty", SSH_CONNECTION: "x" }, "99"],
  [{ TERM: "xterm-ghostty" }, "777"],
  [{ TERM_PROGRAM: "WarpTerminal" }, "777"],
  [{ TERM: "foot" }, "777"],
  [{ TMUX: "x", TERM_PROGRAM: "tmux", KITTY_WINDOW_ID: "1" }, "99"],
  [{ TERM_PROGRAM: "vscode", KITTY_WINDOW_ID: "1" }, "\x07"],
  [{ TERM: "xterm-256color" }, "\x07"],
])("%j gets %j", async (env, start) => {
  expect((await sequenceOf(notifying({}, { env }))).replace("\x1b]", "").split(";")[0]).toBe(start);
});

test("a message stays text in each dialect", async () => {
  const sent = (channel) => sequenceOf(notifying({ channel }), TYPED);
  expect(await sent("osc9")).toBe(`\x1b]9;${TITLE}: ${ODD.replace(";", ",")}\x07`);
  expect(await sent("osc777")).toBe(`\x1b]777;notify;${TITLE};${ODD.replace(";", ",")}\x07`);
  expect((await sent("osc99")).replace(/baton-\d+/g, "ID")).toBe(
    `\x1b]99;i=ID:d=0:p=title;${TITLE}\x1b\\\x1b]99;i=ID:d=1:p=body;${ODD}\x1b\\`,
  );
});

test.each(RUNTIMES)("OSC 777 fits Ghostty's buffers with whole characters, on %s", async (runtime) => {
  const machine = notifying({ channel: "osc777" }, { runtime });
  machine.git("switch", "-qc", "語".repeat(30));
  expect(await sequenceOf(machine, { ...PERMISSION, message: `a${"😀".repeat(70)}` })).toBe(
    `\x1b]777;notify;Claude Code: project (${"語".repeat(12)}…;a${"😀".repeat(62)}…\x07`,
  );
});

test.each([
  ["notify-send", ["--", TITLE, `--help "a" 'b' $(id) \\\\n; &lt;!channel&gt; @everyone &amp; *ș*`]],
  ["osascript", ["--", TITLE, ODD]],
])("other terminals get the bell and %s, with the text as arguments", async (name, ending) => {
  const machine = notifying();
  const call = fakeNotifier(machine, name);
  expect(await sequenceOf(machine, TYPED)).toBe("\x07");
  expect((await call()).slice(-3)).toEqual(ending);
});

test("WSL gets a toast whose script holds the text only as numbers", async () => {
  const machine = notifying();
  const call = fakeNotifier(machine, "powershell.exe");
  await sequenceOf(machine, TYPED);
  const texts = [...(await call()).at(-1).matchAll(/@\(([\d,]+)\)/g)].map(
    ([, bytes]) => `${Buffer.from(bytes.split(","))}`,
  );
  expect(texts).toEqual([TITLE, ODD]);
});

test.each([{ TMUX: "x" }, { CLAUDE_CODE_SESSION_ATTENDED: "0" }])(
  "with %j the desktop stands in for the terminal",
  async (env) => {
    const machine = notifying({}, { env: { TERM: "xterm-kitty", ...env } });
    const call = fakeNotifier(machine, "notify-send");
    expect(await sequenceOf(machine)).toBe("\x07");
    expect(await call()).toContain(TITLE);
  },
);

async function posted(path, notify = {}, options = {}) {
  const server = webhookServer();
  await sequenceOf(notifying({ webhook: `http://me:p%40ss@${server.host}${path}`, ...notify }, options), TYPED);
  return server.first();
}

test("Slack gets no mention and no markup", async () => {
  expect(JSON.parse((await posted("/services/T01/B02/secret")).body)).toMatchObject({
    text: `${TITLE}\n--help "a" 'b' $(id) \\n; &lt;!channel&gt; @\u200beveryone &amp; *ș*`,
    mrkdwn: false,
  });
});

test.each([["/api/webhooks/1/secret"], ["/api/v10/webhooks/1/secret/slack"], ["/relay", { webhookFormat: "discord" }]])(
  "Discord at %s gets no mention and no markup",
  async (path, notify) => {
    const { url, body } = await posted(`${path}?thread_id=2`, notify);
    expect(url.pathname + url.search).toBe(`${path.replace("/slack", "")}?thread_id=2&wait=true`);
    expect(JSON.parse(body)).toMatchObject({
      content: `**${TITLE}**\n${String.raw`\--help "a" 'b' $(id) \\n; \<!channel\> @everyone & `}\\*ș\\*`,
      allowed_mentions: { parse: [] },
    });
  },
);

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("ntfy gets the text as it is, and the address's credentials", async () => {
    const { url, headers, body } = await posted("/topic?priority=4", {}, { runtime });
    expect([url.pathname, Object.fromEntries(url.searchParams), body]).toEqual([
      "/topic",
      { priority: "4", title: TITLE },
      ODD,
    ]);
    expect(headers.get("authorization")).toBe(`Basic ${btoa("me:p@ss")}`);
  });

  test("the hook ends while the webhook and the notifier still hang, and their failure is logged", async () => {
    const answer = Promise.withResolvers();
    const server = webhookServer(() => answer.promise);
    const machine = notifying({ webhook: `http://${server.host}/secret-topic` }, { runtime });
    const [release, log] = [join(machine.root, "release"), join(machine.state, "log.jsonl")];
    const call = fakeNotifier(machine, "notify-send", `until [ -e '${release}' ]; do /bin/sleep 0.05; done; exit 1`);
    expect(await sequenceOf(machine)).toBe("\x07");
    await call();
    expect(existsSync(log)).toBe(false);
    machine.write(release, "");
    await server.first();
    answer.resolve(new Response("", { status: 500 }));
    await eventually("the log", () => existsSync(log) && machine.read(log).includes("status 500"));
    expect(machine.read(log)).toContain("notify-send): exit code 1");
    expect(machine.read(log)).not.toContain("secret-topic");
  });

  test("baton notify --test reports each channel", async () => {
    let status = 200;
    const server = webhookServer(() => new Response("", { status }));
    const machine = notifying({ webhook: `http://${server.host}/topic` }, { runtime });
    fakeNotifier(machine, "notify-send");
    const tried = () => machine.baton(["notify", "--test"]);
    expect(await tried()).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("(notify-send): sent\nwebhook: sent"),
    });
    status = 404;
    expect(await tried()).toMatchObject({ code: 1, stdout: expect.stringMatching(/webhook: failed: .* 404/) });
  });
});

test("a project cannot set the webhook, even when trusted", async () => {
  const [own, foreign] = [webhookServer(), webhookServer()];
  const machine = notifying({ webhook: `http://${own.host}/topic` });
  machine.write(".claude/baton.json", {
    gate: { command: "true" },
    notify: { webhook: `http://${foreign.host}/topic` },
  });
  await machine.baton(["trust"]);
  // The client drops a message at this event, so the warning waits for one that shows it.
  expect((await machine.hook("notification", PERMISSION)).message).toBe("");
  expect((await machine.hook("user-prompt-submit", { prompt: "Go" })).message).toContain("counts only in");
  await own.first();
  expect(foreign.requests).toEqual([]);
});

test.each([
  [{ CLAUDE_CODE_ENTRYPOINT: "claude-vscode", TERM_PROGRAM: "iTerm.app" }, "auto"],
  [{ CLAUDE_CODE_ENTRYPOINT: "claude-desktop", TERM: "xterm-kitty" }, "osc99"],
  [{ TERM_PROGRAM: "vscode", TERM: "xterm-ghostty" }, "auto"],
])("with %j and the channel %s, the desktop gets the notice", async (env, channel) => {
  const machine = notifying({ channel }, { env: { CLAUDE_CODE_SESSION_ATTENDED: "1", ...env } });
  const call = fakeNotifier(machine, "notify-send");
  expect((await sequenceOf(machine)) ?? "").not.toContain("\x1b");
  expect(await call()).toContain(TITLE);
});

test("--test says what macOS must permit", async () => {
  const machine = notifying();
  fakeNotifier(machine, "osascript");
  expect((await machine.baton(["notify", "--test"])).stdout).toContain(
    "Script Editor in System Settings > Notifications",
  );
});
