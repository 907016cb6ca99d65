// Where the line's earlier commands have moved things.
import { infoOf, realEntry } from "../../commands/disk.ts";
import type { FileEffect } from "../../commands/effects.ts";
import { fixedPart, isLiteral, isUnknown, UNSET } from "../../commands/marks.ts";
import { basename, dirname, join } from "../../deps/path.ts";
import { isInside } from "../../system/places.ts";
import { matching } from "./folder-contents.ts";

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
  readonly #all: Move[] = [];
  readonly #targets = new Set<string>();

  record(moves: Move[]): void {
    for (const move of moves) {
      this.#all.push(move);
      this.#targets.delete(move.from);
      this.#targets.add(move.to);
    }
  }

  /** The paths at which one of these moves would land on what another has just put there. */
  collisions(moves: Move[]): string[] {
    const taken = new Set<string>();
    const collides = ({ to }: Move) => this.#targets.has(to) || taken.size === taken.add(to).size;
    return moves
      .filter(({ from }) => !infoOf(from)?.isDirectory)
      .filter(collides)
      .map(({ to }) => to);
  }

  /** Everything that was moved and exists now, before the line has run. */
  sources(): string[] {
    return this.#all.map(({ from }) => from).filter(infoOf);
  }

  /** Where a path may be by the time that an effect on `route` happens. */
  placesOf(path: string, route = ""): string[] {
    let places = [path];
    for (const move of this.#all) {
      const isSure = move.route !== undefined && route.startsWith(move.route);
      const moved = places.filter((place) => isInside(move.from, place));
      if (moved.length === 0) continue;
      const stay = places.filter((place) => !isSure || !moved.includes(place));
      places = [...moved.map((place) => move.to + place.slice(move.from.length)), ...stay].slice(0, 8);
    }
    return places;
  }
}
