// GitHub Copilot CLI runs a project's Claude hooks by itself.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { install } from "../install/support.ts";
import { freshMachine } from "../support/fresh.ts";
import { binaryOf, OTHER_TOOLS } from "../support/machine.ts";

/** A chat-completions server that makes these calls in turn. It collects what each gave. */
function scriptedCalls(calls) {
  const results = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const { messages, tools, model } = await request.json();
      if (tools)
        results.splice(
          0,
          results.length,
          ...messages.filter(({ role }) => role === "tool").map(({ content }) => content),
        );
      const [name, input] = (tools && calls[results.length]) ?? [];
      const invocation =
        typeof input === "string"
          ? { type: "custom", custom: { name, input } }
          : { type: "function", function: { name, arguments: JSON.stringify(input) } };
      const call = { index: 0, id: `call${results.length}`, ...invocation };
      const delta = name ? { role: "assistant", tool_calls: [call] } : { role: "assistant", content: "Done." };
      const chunk = {
        id: "reply",
        object: "chat.completion.chunk",
        model,
        choices: [{ index: 0, delta, finish_reason: name ? "tool_calls" : "stop" }],
      };
      return new Response(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`, {
        headers: { "content-type": "text/event-stream" },
      });
    },
  });
  onTestFinished(() => server.stop(true));
  return { results, url: `${server.url}v1` };
}

async function copilot(machine, model, calls) {
  const { results, url } = scriptedCalls(calls);
  const env = {
    COPILOT_OFFLINE: "true",
    COPILOT_ALLOW_ALL: "true",
    COPILOT_MODEL: model,
    COPILOT_PROVIDER_BASE_URL: url,
  };
  const argv = [binaryOf("node"), join(OTHER_TOOLS, "@github/copilot/npm-loader.js"), "-p", "Do the work"];
  const { code, stdout, stderr } = await machine.run(argv, { env });
  expect({ code, calls: results.length }, stdout + stderr).toEqual({ code: 0, calls: calls.length });
  return results;
}

test("the guard understands Copilot's tools, and the other features stay silent", async () => {
  const machine = freshMachine();
  machine.write("package.json", { scripts: { test: "exit 1" } });
  // Copilot does not run the user's copy, so the project's must not give way to it.
  await install(machine, "--user");
  await install(machine, "--project");
  const [secret, notes] = [machine.write(".env", "COLOUR=HIDDEN-MAUVE\n"), join(machine.project, "notes.txt")];
  const results = await copilot(machine, "claude-sonnet-4.5", [
    ["create", { path: notes, file_text: "first\n" }],
    ["edit", { path: notes, old_str: "first", new_str: "second" }],
    ["view", { path: notes }],
    ["bash", { command: "cat notes.txt", description: "Read" }],
    ["grep", { pattern: "COLOUR", paths: [notes, secret] }],
    ["view", { path: secret }],
    ["grep", { pattern: "COLOUR", paths: [notes, secret], output_mode: "content" }],
    ["bash", { command: "cat .env", description: "Read" }],
    ["create", { path: secret, file_text: "" }],
  ]);
  expect(results.map((text) => text.includes("Baton"))).toEqual([...Array(5).fill(false), ...Array(4).fill(true)]);
  expect(results.slice(2, 4)).toEqual(Array(2).fill(expect.stringContaining("second")));
  expect(results.join()).not.toContain("HIDDEN-MAUVE");

  const patch = (...lines) => ["apply_patch", ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n")];
  const patched = await copilot(machine, "gpt-5.1-codex", [
    patch("*** Add File: new.txt", "+new", "*** Update File: notes.txt", "@@", "-second", "+third"),
    patch("*** Add File: other.txt", "+other", "*** Delete File: .env"),
  ]);
  expect(patched.map((text) => text.includes("Baton"))).toEqual([false, true]);
  expect(patched[0]).toContain("new.txt");
  expect([notes, secret].map((path) => machine.read(path))).toEqual(["third\n", "COLOUR=HIDDEN-MAUVE\n"]);
  expect(machine.files(machine.state).filter((path) => !/log\.jsonl|pruned|journal|\/guard\//.test(path))).toEqual([]);
  expect(machine.read(join(machine.state, "log.jsonl"))).not.toContain('"kind":"error"');

  machine.env.BATON_RUNTIME = "absent";
  expect(await copilot(machine, "claude-sonnet-4.5", [["view", { path: notes }]])).toEqual([
    expect.stringContaining("third"),
  ]);
  rmSync(join(machine.project, ".claude/hooks"), { recursive: true });
  expect(await copilot(machine, "claude-sonnet-4.5", [["view", { path: notes }]])).toEqual([
    expect.stringContaining("third"),
  ]);
  expect(existsSync(join(machine.project, "other.txt"))).toBe(false);
});
