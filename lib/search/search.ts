import { type Entry, keepOnly, passagesOf } from "./cache.ts";
import { currentEntries, type Indexed, makeEntry, type Progress } from "./entries.ts";
import { type Excerpt, type ExcerptSize, excerptsOf } from "./excerpts.ts";
import type { Passage } from "./passage.ts";
import { missingWords, parseQuery } from "./query.ts";
import { type Ranking, rank } from "./rank.ts";
import { projectScope } from "./scope.ts";
import { holdsKnownSecret, learnSecretsOf } from "./secrets.ts";
import { allSources, type Source, sourcesStartingWith } from "./sources.ts";

export interface SearchOptions {
  /** Only this project's conversations. */
  project?: string;
  /** Only the conversations whose ids start with these. */
  within?: string[];
  /** The conversation that is asking, which is left out. */
  except?: string;
  limit: number;
  excerpts: ExcerptSize;
  onProgress?(progress: Progress): boolean;
}

export interface Hit extends Omit<Source, "dropped"> {
  score: number;
  /** The words of the search that it does not have. */
  missing: string[];
  /** When it was last active. */
  updated: string;
  /** Where the client was started. */
  folder: string;
  project?: string;
  branch?: string;
  goal: string;
  lines: Excerpt[];
  /** The latest conversation that went on with this one's task. */
  continuedIn?: string;
}

export interface Results {
  /** Best first. */
  hits: Hit[];
  /** How many conversations were searched, and how many of them match. */
  searched: number;
  matching: number;
  /** Whether the best one has at least half of the words that say what is sought. */
  isConvincing: boolean;
  gaps: string[];
}

/** The entry with its passages. It is made anew if it is damaged, or holds what has become a secret since. */
function fitToShow({ source, entry }: Indexed): { entry: Entry; passages: Passage[] } {
  learnSecretsOf(entry.summary.folder);
  const body = entry.body();
  const passages = body && passagesOf(body);
  if (passages && !holdsKnownSecret(passages)) return { entry, passages };
  const remade = makeEntry(source);
  const again = remade.body();
  return { entry: remade, passages: again ? passagesOf(again) : [] };
}

function hitOf(indexed: Indexed, at: number, ranking: Ranking, size: ExcerptSize): Hit {
  const { dropped: _, ...files } = indexed.source;
  const { entry, passages } = fitToShow(indexed);
  const { activeMs, folder, project, branch, goal } = entry.summary;
  return {
    ...files,
    score: ranking.scores[at] ?? 0,
    missing: missingWords(ranking.query, ranking.counts[at] ?? []),
    updated: new Date(activeMs).toISOString(),
    folder,
    project,
    branch,
    goal,
    lines: size.count > 0 ? excerptsOf(passages, entry.lines, ranking, size) : [],
  };
}

function latestHeirOf(id: string, searched: Indexed[]): string | undefined {
  const heirs = searched.filter(({ entry }) => entry.summary.continues?.includes(id));
  return heirs.sort((a, b) => b.entry.summary.activeMs - a.entry.summary.activeMs)[0]?.source.id;
}

function named(prefixes: string[], sources: Source[]): Source[] {
  const found = [...new Set(prefixes.flatMap((prefix) => sourcesStartingWith(prefix, sources)))];
  if (found.length === 0) throw new Error(`No conversation has the id "${prefixes.join(",")}".`);
  return found;
}

export function search(
  words: string,
  { project, within, except, limit, excerpts, onProgress }: SearchOptions,
): Results {
  const query = parseQuery(words);
  const sources = allSources();
  keepOnly(sources.map(({ id }) => id));
  const scope = project && !within ? projectScope(project) : undefined;
  const others = sources.filter(({ id }) => id !== except);
  const { indexed, gaps } = currentEntries(
    within ? named(within, sources) : (scope?.candidates(others) ?? others),
    onProgress,
  );
  const searched = indexed.filter(
    ({ source, entry }) => entry.lines && (scope?.includes(source, entry.summary) ?? true),
  );

  const ranking = rank(
    searched.map(({ entry }) => entry.lines),
    query,
  );
  const matching = searched
    .map((each, at) => ({ each, at, score: ranking.scores[at] ?? 0 }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || b.each.entry.summary.activeMs - a.each.entry.summary.activeMs);
  const hits = matching.slice(0, limit).map(({ each, at }) => ({
    ...hitOf(each, at, ranking, excerpts),
    continuedIn: latestHeirOf(each.source.id, searched),
  }));
  const isConvincing = 2 * (hits[0]?.missing.length ?? Infinity) <= query.telling.length;
  return { hits, isConvincing, searched: searched.length, matching: matching.length, gaps };
}
