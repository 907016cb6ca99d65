import { onTestFinished } from "vitest";

function kindOf({ messages, tools }) {
  const last = JSON.stringify(messages.findLast((message) => message.role === "user"));
  if (/detailed summary of/i.test(last) && last.includes("<summary>")) return "compact";
  return !tools?.length || last.includes("[SUGGESTION MODE") ? "side" : "main";
}

function textOf(value) {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(textOf).join("\n");
  return value ? textOf(value.text ?? value.content ?? JSON.stringify(value.input)) : "";
}

function eventStream(message) {
  const { content, stop_reason, usage } = message;
  const events = [
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    ...content.flatMap((block, index) => {
      const [empty, delta] =
        block.type === "text"
          ? [{ text: "" }, { type: "text_delta", text: block.text }]
          : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
      return [
        { type: "content_block_start", index, content_block: { ...block, ...empty } },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ];
    }),
    { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage },
    { type: "message_stop" },
  ];
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

function respond(body, { text, tools = [], tokens = 1000, error }, id) {
  if (error)
    return Response.json({ type: "error", error: { type: "invalid_request_error", message: error } }, { status: 400 });
  const calls = tools.map((tool, index) => ({ type: "tool_use", id: `toolu_${id}_${index}`, ...tool }));
  const message = {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model: body.model,
    content: [...(text ? [{ type: "text", text }] : []), ...calls],
    stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
    usage: { input_tokens: tokens, cache_creation_input_tokens: 0, cache_read_input_tokens: 0, output_tokens: 10 },
  };
  return body.stream ? eventStream(message) : Response.json(message);
}

/**
 * A stand-in for the Messages API on loopback. Each agent turn takes the first reply of `script` that fits, or "ok".
 * A reply is `{ text, tools: [{ name, input }], tokens, error, delayMs, until, when }`, where `when` is text that the
 * request must hold. `requests` collects `{ kind, text, body }`; the kinds are main, compact and side.
 */
export function startModel(script = []) {
  const requests = [];
  const model = {
    script: [...script],
    requests,
    /** All the text of the latest request of a kind. */
    last: (kind = "main") => requests.findLast((request) => request.kind === kind)?.text ?? "",
    turns: () => requests.filter((request) => request.kind === "main"),
  };
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 120,
    async fetch(request) {
      const { pathname } = new URL(request.url);
      if (pathname.endsWith("/count_tokens")) return Response.json({ input_tokens: 1000 });
      if (pathname !== "/v1/messages") return Response.json({}, { status: 404 });
      const body = await request.json();
      const [kind, text] = [kindOf(body), textOf(body.messages)];
      const id = requests.push({ kind, text, body });
      const next = kind === "main" ? model.script.findIndex(({ when = "" }) => text.includes(when)) : -1;
      const stock = { text: kind === "compact" ? "<summary>Scripted summary.</summary>" : "ok" };
      const reply = next < 0 ? stock : model.script.splice(next, 1)[0];
      await Promise.all([Bun.sleep(reply.delayMs ?? 0), reply.until]);
      return respond(body, reply, id);
    },
  });
  return Object.assign(model, { url: `http://127.0.0.1:${server.port}`, stop: () => void server.stop(true) });
}

/** A model for this test alone. */
export function scriptedModel(script) {
  const model = startModel(script);
  onTestFinished(model.stop);
  return model;
}

export const bash = (command, more = {}) => ({ name: "Bash", input: { command, description: "test", ...more } });
export const write = (file_path, content = "x\n") => ({ name: "Write", input: { file_path, content } });
