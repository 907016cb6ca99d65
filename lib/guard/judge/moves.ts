// Where the line's earlier commands have moved things.

import { realEntry } from "../../commands/disk.ts";
import type { FileEffect } from "../../commands/effects.ts";
import { fixedPart, isLiteral, isUnknown, UNSET } from "../../commands/marks.ts";
import { basename, dirname, join } from "../../deps/path.ts";
import { fileInfo } from "../../system/read-files.ts";
import { matching } from "./folder-contents.ts";

/** How far one file is followed from move to move. */
const MOST_PLACES = 64;

export interface Move {
  from: string;
  to: string;
  /** The route on which it is sure to have happened. Undefined if it may have failed. */
  route: string | undefined;
}

/** One for each file or folder that the effect moves. */
export function movesOf({ path, to: typed, remote, route, mayFail }: FileEffect): Move[] {
  const to = typed?.replaceAll(UNSET, "");
  if (remote || !to?.startsWith("/") || !path.startsWith("/") || isUnknown(path)) return [];
  const real = (each: string) => realEntry(each.replace(/(?<=.)\/$/, ""));
  const targetOf = (from: string) => {
    if (isLiteral(to)) return to;
    // What a new name will be is not known, only its folder.
    const keepsName = basename(to) === basename(path) && isLiteral(dirname(to));
    return keepsName ? join(dirname(to), basename(from)) : join(fixedPart(to), from);
  };
  const sources = isLiteral(path) ? [path] : matching(path);
  return sources.map((from) => ({ from: real(from), to: real(targetOf(from)), route: mayFail ? undefined : route }));
}

export class Moves {
  /** By their source, each with its turn on the line. */
  readonly #bySource = new Map<string, (Move & { turn: number })[]>();
  readonly #targets = new Set<string>();
  readonly #sources: string[] = [];
  /** The routes on which a move is sure. */
  readonly routes = new Set<string | undefined>();
  #turns = 0;

  record(moves: Move[]): void {
    for (const move of moves) {
      const earlier = this.#bySource.get(move.from);
      if (!earlier && fileInfo(move.from)) this.#sources.push(move.from);
      this.#bySource.set(move.from, [...(earlier?.slice(-MOST_PLACES) ?? []), { ...move, turn: this.#turns++ }]);
      this.routes.add(move.route);
      this.#targets.delete(move.from);
      this.#targets.add(move.to);
    }
  }

  /** The paths at which one of these moves would land on what another has just put there. */
  collisions(moves: Move[]): string[] {
    const taken = new Set<string>();
    const shared: string[] = [];
    for (const { from, to } of moves) {
      if ((taken.has(to) || this.#targets.has(to)) && !fileInfo(from)?.isDirectory) shared.push(to);
      taken.add(to);
    }
    return shared;
  }

  /** Everything that was moved and exists now, before the line has run. */
  sources(): string[] {
    return this.#sources;
  }

  /** The first move, from `turn` on, of the path or a folder above it. */
  #next(path: string, turn: number): (Move & { turn: number }) | undefined {
    const moves = [];
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1))
      moves.push(...(this.#bySource.get(path.slice(0, end)) ?? []));
    return moves.filter((move) => move.turn >= turn).sort((a, b) => a.turn - b.turn)[0];
  }

  /** Where a path may be by the time that an effect on `route` happens. */
  placesOf(path: string, route = ""): string[] {
    if (this.#turns === 0) return [path];
    const places: string[] = [];
    const open = [{ place: path, turn: 0 }];
    for (const { place, turn } of open) {
      const move = open.length < MOST_PLACES ? this.#next(place, turn) : undefined;
      if (!move) {
        places.push(place);
        continue;
      }
      open.push({ place: move.to + place.slice(move.from.length), turn: move.turn + 1 });
      if (move.route === undefined || !route.startsWith(move.route)) open.push({ place, turn: move.turn + 1 });
    }
    return places;
  }
}
