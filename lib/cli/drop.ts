import { dropHandoff, findId } from "../handoff/catalog.ts";
import { runtime } from "../system/runtime.ts";
import { parse } from "./command.ts";

export const help = `Usage: baton drop [ID]

Deletes a handoff, so that no start restores it: the latest here, or the one with that id prefix.
A conversation that is still open gets a new one from its transcript when it goes on.`;

export async function run(args: string[]): Promise<void> {
  const id = await findId(parse(args, {}, 1).positionals[0], runtime.cwd());
  dropHandoff(id);
  console.log(`Dropped ${id}.`);
}
