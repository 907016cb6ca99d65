import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { Transcript } from "./transcript.ts";

/** Fires hooks as one client would. A real process stands for the client, so that it can be found alive or gone. */
export class Terminal {
  constructor(machine, { cwd = machine.project, env = {} } = {}) {
    // It ends with this process, whose end closes its stdin.
    this.client = spawn("cat", { stdio: ["pipe", "ignore", "ignore"] });
    this.env = { CLAUDE_PID: String(this.client.pid), CLAUDE_PROJECT_DIR: cwd, ...env };
    Object.assign(this, { machine, cwd });
    this.newSession();
  }

  static async open(machine, options) {
    const terminal = new Terminal(machine, options);
    terminal.started = await terminal.start("startup");
    return terminal;
  }

  newSession() {
    this.id = randomUUID();
    this.transcript = new Transcript(join(this.machine.home, ".claude/projects/project", `${this.id}.jsonl`), this.cwd);
  }

  get handoffPath() {
    return join(this.machine.state, "handoffs", `${this.id}.md`);
  }

  payload(fields) {
    return { session_id: this.id, transcript_path: this.transcript.path, cwd: this.transcript.cwd, ...fields };
  }

  async fire(script, fields) {
    const result = await this.machine.hook(script, this.payload(fields), { env: this.env, cwd: this.cwd });
    if (result.code !== 0 || (result.stderr && !this.machine.mayComplain))
      throw new Error(`${script} exited with ${result.code}: ${result.stderr}`);
    return result;
  }

  start(source) {
    if (source === "clear") this.newSession();
    return this.fire("session-start", { source });
  }

  end(reason) {
    return this.fire("session-end", { reason });
  }

  /** Writes the reply and fires Stop. */
  stop(reply, fields = {}) {
    this.transcript.reply(reply);
    return this.fire("stop", {
      last_assistant_message: reply,
      context_window: { context_window_size: 1e6 },
      ...fields,
    });
  }

  turn(prompt, reply = "Done.", fields = {}) {
    this.transcript.user(prompt);
    return this.stop(reply, fields);
  }

  async clear() {
    await this.end("clear");
    return this.start("clear");
  }

  async compact() {
    await this.fire("pre-compact", { trigger: "auto" });
    this.transcript.record({ type: "system", subtype: "compact_boundary", compactMetadata: { postTokens: 3000 } });
    return this.start("compact");
  }

  async crash() {
    this.client.kill("SIGKILL");
    await once(this.client, "exit");
  }

  async quit() {
    await this.end("prompt_input_exit");
    await this.crash();
  }
}
