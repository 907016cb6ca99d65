// Installs into a scratch folder, runs the real hooks over a sample conversation, and shows what they say.
import { Machine } from "../support/machine.ts";
import { Terminal } from "../support/terminal.ts";

const show = (title, text) => console.log(`${title}\n\n${text.trim().replace(/^(?=.)/gm, "  ")}\n`);
const bashCall = (command) => ({ tool_name: "Bash", tool_input: { command }, tool_use_id: crypto.randomUUID() });

const machine = new Machine();
try {
  machine.write("src/upload.ts", "export const upload = () => {};\n");
  machine.commit("Add the uploader");
  await machine.install();
  const terminal = await Terminal.open(machine);
  terminal.transcript
    .user("Add retries with backoff to the uploader. Keep the public API as it is.")
    .refuse("Bash", { command: "npm install p-retry" }, "no new dependencies, write it yourself")
    .edit(machine.write("src/upload.ts", "export const upload = () => retry();\n"))
    .edit(machine.write("src/retry.ts", "export const retry = () => {};\n"))
    .user("Test it against staging with UPLOAD_TOKEN=made-up-1234")
    .todos({
      "Retry on 5xx": "completed",
      "Cap the delay at 30 seconds": "in_progress",
      "Document the options": "pending",
    })
    .fail(
      "npm test",
      "✓ retries on 503\n✓ gives up on 404\nAssertionError: expected 64000 to be 30000\n1 failed, 2 passed",
    );
  await terminal.stop("Retries work. The cap on the delay is still missing, so one test fails.");
  const { context, message } = await terminal.clear();
  show("After /clear, you see:", message);
  show("The next context receives:", context);

  const { answer } = await terminal.fire("pre-tool-use", bashCall("git reset --hard"));
  show("Claude tries `git reset --hard`, and you are asked:", answer.hookSpecificOutput.permissionDecisionReason);

  machine.write("NOTES.md", "Ask the storage team about rate limits.\n");
  machine.write("tidy.sh", "rm NOTES.md\ngit checkout -q src/upload.ts\n");
  const call = bashCall("sh tidy.sh");
  await terminal.fire("pre-tool-use", call);
  await machine.run(["sh", "tidy.sh"]);
  const after = await terminal.fire("post-tool-batch", { tool_calls: [call] });
  show("A script does what the guard could not foresee:", after.message);
  show("You run `baton undo --yes`:", (await machine.baton(["undo", "--yes"])).stdout);
  await terminal.crash();
} finally {
  machine.remove();
}
