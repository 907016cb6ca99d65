// A server runs in the background while the user works, so what changes meanwhile is most likely the user's doing.
import { wordList } from "../text/words.ts";
import type { OpenCommand } from "./store/records.ts";

const ANY_COMMAND_AFTER_MS = 10 * 60_000;
/** Some servers wipe a folder or a database as they start. */
const START_UP_MS = 20_000;
const SERVING_WORDS = wordList("dev serve server runserver http.server start watch preview vite uvicorn");

/** Here such a word says nothing: `cd server`, `--env dev`, `vite build`. */
const MISLEADING = /(?:\bcd|--(?:env|mode|stage|profile|prefix|dir)) \S+|\bvite build\b/g;

/** The last part says what a program does: `webpack-dev-server` serves, and `reset-dev-db` does not. */
const lastPartOf = (word: string): string => word.slice(word.lastIndexOf("-") + 1);

/** As `npm run dev:api`, `http-server` and `tsc --watch` do. */
function saysItServes(command: string): boolean {
  const words = command.replace(MISLEADING, "").split(/[\s:]+/);
  return words.some((word) => SERVING_WORDS.includes(lastPartOf(word)));
}

export function isServer({ isBackground, startedMs, command, wasLookedAt = false }: OpenCommand): boolean {
  // Without one look, what it wiped as it started would never be told.
  const isKnownServer = wasLookedAt && saysItServes(command);
  return isBackground && Date.now() - startedMs > (isKnownServer ? START_UP_MS : ANY_COMMAND_AFTER_MS);
}

/** For a server, marks every path as told, so that no change is reported as its loss. */
export const unblamed = (open: OpenCommand): OpenCommand =>
  isServer(open) ? { ...open, told: open.before.entries.map(({ path }) => path) } : open;
