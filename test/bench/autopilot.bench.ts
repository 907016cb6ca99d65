// What the mod runs: `limits` once a turn, and `check` and `save` once a handoff.
import { Terminal } from "../support/terminal.ts";
import { growConversation } from "./conversation.ts";
import { commandStep, installedMachine } from "./measure.ts";

const NOTES = `## Handoff notes\n${"- Chose one parser over another, and here is the reason.\n".repeat(40)}`;

export async function cases(runtime, keep) {
  const all = [];
  for (const megabytes of [1, 100]) {
    const machine = keep(await installedMachine(runtime));
    const terminal = await Terminal.open(machine);
    terminal.client.unref();
    growConversation(terminal.transcript, megabytes * 1e6);
    await terminal.stop("Done.", { background_tasks: [] });
    const call = (name, request, expect) => ({
      name: `autopilot: ${name}, ${megabytes} MB`,
      steps() {
        terminal.transcript.edit("src/next.ts");
        const input = JSON.stringify({ ...request, event: terminal.payload() });
        return [{ ...commandStep(machine, "autopilot", name), input, env: terminal.env, expect }];
      },
    });
    if (megabytes === 1) all.push(call("limits", { window: { size: 400_000, compactsAt: 367_000 } }, /200000/));
    all.push(
      call("check", { isMidTurn: true }, /notesRequest/),
      call("save", { notes: NOTES, tokens: 250_000 }, /resume/),
    );
  }
  return all;
}
