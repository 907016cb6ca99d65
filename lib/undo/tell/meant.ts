// Losses that someone wanted. They get their line and can be undone, but no handoff brings them up.

import { basename } from "../../deps/path.ts";
import { consentIn } from "../../text/consent.ts";
import { lastTypedPrompt } from "../../transcript/last-prompt.ts";
import { below, isWithinAny } from "../relative-paths.ts";
import { byPath, hasContent } from "../snapshot.ts";
import type { FinishedCommand, Lost, OpenCommand } from "../store/records.ts";
import { recentAuthorship } from "./authorship.ts";

const ASKS_TO_DELETE = /\b(?:delete|remove|rm|drop|wipe|get rid of|throw away)\b/;
const HOLDS_BACK = /\b(?:not|never|keep|except|without|but|dont)\b|n['’]t\b/;

function asksToDelete(prompt: string, path: string): boolean {
  const name = basename(path).toLowerCase();
  const namesIt = (sentence: string) => sentence.split(/[\s`'",/]+/).includes(name);
  const sentences = prompt.split(/[.!?;:](?:\s|$)|\n/).filter(namesIt);
  return sentences.some((each) => ASKS_TO_DELETE.test(each)) && !sentences.some((each) => HOLDS_BACK.test(each));
}

/** Only what the command's text shows can have been meant: approved, asked for by name, or Claude's own recent file. */
export function markMeant({ isApproved, transcript }: OpenCommand, command: FinishedCommand): Lost[] {
  const { lost, intent, before, root } = command;
  if (lost.length === 0 || (intent.destroys.length === 0 && !intent.discards)) return lost;
  const prompt = lastTypedPrompt(transcript ?? "").toLowerCase();
  const hasConsent = isApproved || consentIn(prompt) !== undefined;
  const named = new Set(intent.destroys);
  const askedFor = new Set(intent.destroys.filter((path) => asksToDelete(prompt, path)));
  const [earlier, isClaudes] = [byPath(before.entries), recentAuthorship()];

  function isMeant({ path, how }: Lost): boolean {
    if (hasConsent) return intent.discards || isWithinAny(named, path);
    const was = earlier.get(path);
    const isOwn = named.has(path) && hasContent(was) && isClaudes(below(root, path), was.modifiedMs);
    return how === "deleted" && (isOwn || isWithinAny(askedFor, path));
  }
  return lost.map((each) => (isMeant(each) ? { ...each, isMeant: true } : each));
}
