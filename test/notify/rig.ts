import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { eventually, freshMachine } from "../support/fresh.ts";

export const PERMISSION = { notification_type: "permission_prompt", message: "Claude needs your permission" };

/** A machine with only its own programs on PATH, so that no test reaches a real desktop. */
export function notifying(notify = {}, { env = {}, ...options } = {}) {
  const machine = freshMachine(options);
  symlinkSync(Bun.which("git"), join(machine.bin, "git"));
  Object.assign(machine.env, { PATH: machine.bin }, env);
  machine.write(join(machine.home, ".claude/baton.json"), { notify });
  return machine;
}

/** Puts a stand-in on PATH. The function that it returns waits for the arguments of its call. */
export function fakeNotifier(machine, name, then = "") {
  const record = join(machine.root, `${name}.arguments`);
  machine.write(join(machine.bin, name), `#!/bin/sh\nprintf '%s\\0' "$@" END > '${record}'\n${then}`);
  const called = () => existsSync(record) && machine.read(record).endsWith("END\0");
  return async () => (await eventually(`a call of ${name}`, called)) && machine.read(record).split("\0").slice(0, -2);
}

export function webhookServer(respond = () => new Response("ok")) {
  const requests = [];
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      requests.push({ url: new URL(request.url), headers: new Headers(request.headers), body: await request.text() });
      return respond();
    },
  });
  onTestFinished(() => void server.stop(true));
  return { host: `127.0.0.1:${server.port}`, requests, first: () => eventually("a request", () => requests[0]) };
}
