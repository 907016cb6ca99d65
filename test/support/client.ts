// Drives the real Claude Code client against a scripted model.
import { existsSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import xterm from "@xterm/headless";
import { onTestFinished } from "vitest";
import { eventually } from "./fresh.ts";
import { TOOLS } from "./machine.ts";
import { canGoOffline } from "./offline.ts";

const API_KEY = `sk-ant-dummy-${"0".repeat(20)}`;
export const KEYS = {
  enter: "\r",
  escape: "\x1b",
  tab: "\t",
  up: "\x1b[A",
  down: "\x1b[B",
  ctrlC: "\x03",
  ctrlU: "\x15",
};

export const clientEnvironment = (machine, modelUrl) => ({
  ...machine.env,
  TERM: "xterm-256color",
  SHELL: "/bin/bash",
  // Lets root bypass permissions.
  IS_SANDBOX: "1",
  CLAUDE_CODE_TMPDIR: machine.env.TMPDIR,
  XDG_RUNTIME_DIR: machine.env.TMPDIR,
  ANTHROPIC_API_KEY: API_KEY,
  ANTHROPIC_BASE_URL: modelUrl,
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  DISABLE_AUTOUPDATER: "1",
});

export function launch(machine, model, argv, { cwd = machine.project, env = {} }, io) {
  if (Object.keys(networkInterfaces()).some((name) => name !== "lo") && canGoOffline()) {
    throw new Error("The client must not reach the network. Run this through `make test T=PATTERN`.");
  }
  const settings = join(machine.home, ".claude.json");
  if (!existsSync(settings)) {
    machine.write(settings, {
      hasCompletedOnboarding: true,
      bypassPermissionsModeAccepted: true,
      theme: "dark",
      customApiKeyResponses: { approved: [API_KEY.slice(-20)], rejected: [] },
      projects: Object.fromEntries([machine.project, cwd].map((folder) => [folder, { hasTrustDialogAccepted: true }])),
    });
  }
  const child = Bun.spawn([join(TOOLS, "claude"), ...argv], {
    cwd,
    env: { ...clientEnvironment(machine, model.url), ...env },
    ...io,
  });
  const kill = async () => {
    child.kill("SIGKILL");
    await child.exited;
  };
  onTestFinished(kill);
  return { child, kill };
}

const DEFAULT_ARGS = ["--permission-mode", "acceptEdits", "--allowedTools", "Bash"];

/** `claude -p`, fed one message at a time. `say` resolves to the turn's result. */
export function printClient(machine, model, { args = DEFAULT_ARGS, ...options } = {}) {
  const format = ["--input-format", "stream-json", "--output-format", "stream-json", "--include-hook-events"];
  const io = { stdin: "pipe", stdout: "pipe", stderr: "inherit" };
  const { child, kill } = launch(machine, model, [...args, "-p", "--verbose", ...format], options, io);
  let output = "";
  const reading = (async () => {
    for await (const chunk of child.stdout.pipeThrough(new TextDecoderStream())) output += chunk;
  })();
  const events = () =>
    output
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const results = () => events().filter((event) => event.type === "result");
  const send = (content) => {
    child.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
    child.stdin.flush();
  };
  return {
    events,
    send,
    kill,
    async say(content) {
      const before = results().length;
      send(content);
      return (
        await eventually(
          () => `a result in:\n${output.slice(-2000)}`,
          () => results()[before],
        )
      ).result;
    },
    async quit() {
      child.stdin.end();
      await Promise.all([child.exited, reading]);
    },
  };
}

/** The interactive UI, in a terminal emulator. */
export async function interactiveClient(machine, model, { args = DEFAULT_ARGS, ...options } = {}) {
  const size = { cols: 160, rows: 70 };
  const emulator = new xterm.Terminal({ ...size, allowProposedApi: true });
  const chunks = [];
  const data = (_terminal, bytes) => {
    chunks.push(Buffer.from(bytes));
    emulator.write(chunks.at(-1));
  };
  const { child, kill } = launch(machine, model, args, options, { terminal: { ...size, data } });
  emulator.onData((reply) => child.exitCode === null && child.terminal.write(reply));

  const screen = () => {
    const { active } = emulator.buffer;
    const lines = Array.from({ length: active.length }, (_, row) => active.getLine(row).translateToString(true));
    return lines.filter((line) => line.trim()).join("\n");
  };
  const shows = (wanted) => (typeof wanted === "string" ? screen().includes(wanted) : wanted.test(screen()));
  const client = {
    screen,
    kill,
    /** Every byte that the client wrote to the terminal. */
    raw: () => Buffer.concat(chunks).toString(),
    sees: (wanted) =>
      eventually(
        () => `${wanted} on this screen:\n${screen()}`,
        () => shows(wanted),
      ),
    /** Waits until no turn is running and the screen is still. An open dialog counts as idle. */
    async idle() {
      let [last, since] = ["", Date.now()];
      await eventually(
        () => `this screen to settle:\n${screen()}`,
        () => {
          if (screen() !== last || shows("esc to interrupt")) [last, since] = [screen(), Date.now()];
          return Date.now() - since > 700;
        },
      );
    },
    async press(...keys) {
      for (const key of keys) {
        child.terminal.write(key);
        await Bun.sleep(150);
      }
    },
    async send(text) {
      await client.press(text);
      await client.sees(text.slice(0, 40));
      await client.press(KEYS.enter);
    },
    /** Sends a message or command. A message is waited for until the model has it, then until the client is idle. */
    async say(text) {
      const before = model.requests.length;
      await client.send(text);
      const arrived = () => model.requests.slice(before).some(({ kind }) => kind === "main");
      if (!text.startsWith("/")) await eventually(() => `a request after:\n${screen()}`, arrived);
      await client.idle();
    },
    async quit() {
      await client.send("/exit");
      await child.exited;
    },
  };
  await client.sees("❯");
  await client.idle();
  return client;
}
