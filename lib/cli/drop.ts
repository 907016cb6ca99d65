import { dropHandoff, findId, listHandoffs } from "../handoff/catalog.ts";
import { predecessorsOf } from "../handoff/document/handoff.ts";
import { forgetConversation } from "../search/forget.ts";
import { allSources, sourcesStartingWith } from "../search/sources.ts";
import { runtime } from "../system/runtime.ts";
import { shortId } from "../text/hash.ts";
import { parse } from "./command.ts";

export const help = `Usage: baton drop [ID]

Deletes a handoff, so that no start restores it and no search finds it: the latest here, or the one with that id prefix.
A conversation that is still open gets a new one from its transcript when it goes on.`;

export async function run(args: string[]): Promise<void> {
  const [prefix] = parse(args, {}, 1).positionals;
  const id = await findId(prefix, runtime.cwd()).catch((error) => {
    // Search also finds conversations that Baton never saved.
    const [only, another] = prefix ? sourcesStartingWith(prefix, allSources()) : [];
    if (!only || another || only.dropped) throw error;
    return only.id;
  });
  dropHandoff(id);
  forgetConversation(id);
  console.log(`Dropped ${id}.`);
  for await (const { id: other, handoff } of listHandoffs({})) {
    if (handoff && predecessorsOf(handoff.header).includes(id))
      console.log(`A later conversation went on with its task and still quotes it: baton drop ${shortId(other)}`);
  }
}
