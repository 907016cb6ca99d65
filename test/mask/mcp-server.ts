// An MCP server on stdio with one tool, which answers with a file's text, as a result or as an error.
import { readFileSync } from "node:fs";

const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "files", version: "1" },
  }),
  "tools/list": () => ({ tools: [{ name: "show", description: "Shows a file", inputSchema: { type: "object" } }] }),
  "tools/call": ({ arguments: { path, fails = false } }) => ({
    content: [{ type: "text", text: readFileSync(path, "utf8") }],
    isError: fails,
  }),
};

for await (const line of console) {
  const { id, method, params } = JSON.parse(line || "{}");
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: RESULTS[method]?.(params) ?? {} }));
}
