// Installs into a scratch folder, runs the real hooks over a sample conversation, and shows what comes after /clear.
import { Machine } from "../support/machine.ts";
import { Terminal } from "../support/terminal.ts";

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
  await terminal.crash();
  console.log(
    `After /clear, you see:\n\n  ${message}\n\nThe next context receives:\n\n${context.replace(/^(?=.)/gm, "  ")}`,
  );
} finally {
  machine.remove();
}
