import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";

const REFUSAL =
  "The user doesn't want to proceed with this tool use. The tool use was rejected (eg. if it was a file edit, the new_string was NOT written to the file).";

/** Writes records in the client's own shape and order of keys. */
export class Transcript {
  constructor(path, cwd, { version = "2.1.358", isSidechain = false } = {}) {
    Object.assign(this, { path, cwd, version, isSidechain, leaf: null, tokens: 1000, ageMs: 0 });
    mkdirSync(dirname(path), { recursive: true });
  }

  raw(text) {
    appendFileSync(this.path, typeof text === "string" ? text : `${JSON.stringify(text)}\n`);
    return this;
  }

  record(fields) {
    const { leaf: parentUuid, isSidechain, cwd, version } = this;
    this.leaf = randomUUID();
    const timestamp = new Date(Date.now() - this.ageMs).toISOString();
    return this.raw({ parentUuid, isSidechain, ...fields, uuid: this.leaf, timestamp, cwd, version });
  }

  user(content, more = {}) {
    return this.record({ type: "user", message: { role: "user", content }, ...more });
  }

  assistant(content, stop_reason) {
    const usage = { input_tokens: 10, cache_read_input_tokens: this.tokens - 20, output_tokens: 10 };
    return this.record({
      message: { role: "assistant", model: "claude", content, stop_reason, usage },
      type: "assistant",
    });
  }

  reply(text) {
    return this.assistant([{ type: "text", text }], "end_turn").record({ type: "system", subtype: "turn_duration" });
  }

  command(name, args = "") {
    return this.user(
      `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`,
    );
  }

  /** Returns the call's id, for `result` or `error`. */
  start(name, input) {
    const id = `toolu_${randomUUID()}`;
    this.assistant([{ type: "tool_use", id, name, input }], "tool_use");
    return id;
  }

  result(tool_use_id, content = "ok", toolUseResult = {}) {
    return this.user([{ tool_use_id, type: "tool_result", content }], { toolUseResult });
  }

  error(tool_use_id, content, more = {}) {
    return this.user([{ type: "tool_result", content, is_error: true, tool_use_id }], {
      toolUseResult: `Error: ${content}`,
      ...more,
    });
  }

  call(name, input, content, details) {
    return this.result(this.start(name, input), content, details);
  }

  edit(path, details) {
    return this.call("Edit", { file_path: resolve(this.cwd, path) }, "The file has been updated.", details);
  }

  fail(command, output) {
    return this.error(this.start("Bash", { command }), `Exit code 1\n${output}`);
  }

  refuse(name, input, words) {
    const rest = words ? `To tell you how to proceed, the user said:\n${words}` : "STOP what you are doing.";
    this.error(this.start(name, input), `${REFUSAL} ${rest}`);
    return words ? this : this.user([{ type: "text", text: "[Request interrupted by user for tool use]" }]);
  }

  todos(statuses) {
    return this.call("TodoWrite", {
      todos: Object.entries(statuses).map(([content, status]) => ({ content, status })),
    });
  }

  queue(operation, content) {
    return this.raw({ type: "queue-operation", operation, content });
  }

  subagent(id) {
    return new Transcript(this.path.replace(/\.jsonl$/, `/subagents/agent-${id}.jsonl`), this.cwd, {
      isSidechain: true,
    });
  }

  /** Whatever `work` writes is then rewound. */
  rewound(work) {
    const { leaf } = this;
    work(this);
    this.leaf = leaf;
    return this;
  }
}
