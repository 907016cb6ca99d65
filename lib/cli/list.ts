import { basename } from "../deps/path.ts";
import { type Listing, listHandoffs } from "../handoff/catalog.ts";
import { isEdited } from "../handoff/document/edits.ts";
import { itemsOf } from "../handoff/document/handoff.ts";
import { goalOf, headlinesOf } from "../handoff/headline.ts";
import { placeOf } from "../handoff/store/workplace.ts";
import { runtime } from "../system/runtime.ts";
import { ago } from "../text/age.ts";
import { shortId } from "../text/hash.ts";
import { plainText } from "../text/plain.ts";
import { parse } from "./command.ts";
import { print, printJson, printTable } from "./output.ts";

const DEFAULT_LIMIT = 20;

export const help = `Usage: baton list [--all] [--limit N] [--json]

Lists this project's handoffs, most recently active first.

  --all      Those of every project
  --limit N  How many (default ${DEFAULT_LIMIT}; 0 for no limit)
  --json     As JSON`;

function summarise({ id, path, isOpen, handoff, problem }: Listing) {
  const { updated, project, worktree, branch } = handoff?.header ?? {};
  const notes = handoff && itemsOf(handoff.sections, "notes").length > 0;
  const goal = handoff && goalOf(handoff, 200);
  return {
    id,
    updated,
    project,
    worktree,
    branch,
    goal,
    open: isOpen,
    notes,
    edited: handoff && isEdited(handoff),
    path,
    problem,
  };
}

export async function run(args: string[]): Promise<void> {
  const { values } = parse(args, { all: { type: "boolean" }, json: { type: "boolean" }, limit: { type: "string" } });
  const limit = Number(values.limit ?? DEFAULT_LIMIT);
  if (!Number.isInteger(limit) || limit < 0) throw new Error("--limit must be a whole number.");
  const { project } = placeOf(runtime.cwd(), runtime.cwd());
  const listings: Listing[] = [];
  let hasMore = false;
  for await (const listing of listHandoffs(values.all ? {} : { project })) {
    hasMore = limit > 0 && listings.length === limit;
    if (hasMore) break;
    listings.push(listing);
  }
  if (values.json) return printJson(listings.map(summarise));
  if (listings.length === 0) return print(values.all ? "No handoffs yet.\n" : `No handoffs for ${project} yet.\n`);

  const rows = listings.map(({ id, isOpen, handoff, problem = "" }) => [
    shortId(id),
    handoff ? ago(Date.parse(handoff.header.updated)) : "",
    ...(values.all ? [basename(handoff?.header.project ?? "")] : []),
    handoff?.header.branch ?? "",
    isOpen ? "open" : "closed",
    handoff ? headlinesOf(handoff, 60).join(" → ") : problem,
  ]);
  printTable([
    ["ID", "ACTIVE", ...(values.all ? ["PROJECT"] : []), "BRANCH", "TERMINAL", "GOAL"],
    ...rows.map((row) => row.map(plainText)),
  ]);
  if (hasMore) print("There are more: --limit 0 lists them all.\n");
}
