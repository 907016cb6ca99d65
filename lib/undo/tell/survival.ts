// Whether the work in a file outlived a command: edited, renamed, moved away, committed or stashed.
import { fileInfo } from "../../system/read-files.ts";
import { isDatabase, isPrecious } from "../file-kinds.ts";
import { seenFrom } from "../relative-paths.ts";
import { byPath, type Content, contentKey, type Entry, hasContent, repositoryOf, type SavedFile } from "../snapshot.ts";
import type { FinishedCommand } from "../store/records.ts";
import { blobsSince, blobText, gitIdOf, type NewBlob, wasAddedSince } from "./in-git.ts";
import { ownWords, shareKept, textOf, wasEmptied, wordsOf } from "./likeness.ts";

/** The share of its words that a file must keep to count as edited, and not as replaced. */
const KEPT_BY = { editing: 0.1, script: 0.3, overwriting: 0.55, renaming: 0.7 };
/** An edit that the command's text spells out may well take out this many words on purpose. */
const FEW_WORDS = 12;

/** What the command's text does to the file. A script is what says nothing of it. */
type Deed = "editing" | "overwriting" | "script";

/** Reading a text from git takes a process. Past this many, a file that still has changes counts as edited. */
const MOST_COMPARED = 40;

export class Survival {
  #command: FinishedCommand;
  #later: Map<string, Entry>;
  /** The content that the command put somewhere, and the content that it took from somewhere. */
  #arrived: Set<string>;
  #departed: Set<string>;
  /** New files that are not plain renames. */
  #created: (Entry & SavedFile)[];
  #createdWords: Set<string>[] | undefined;
  #blobs = new Map<string, Promise<NewBlob[]>>();
  #compared = 0;

  constructor(command: FinishedCommand, changed: string[]) {
    const earlier = byPath(command.before.entries);
    this.#command = command;
    this.#later = byPath(command.after.entries);
    const arrived = changed.map((path) => this.#later.get(path)).filter(hasContent);
    this.#arrived = new Set(arrived.map(contentKey));
    this.#departed = new Set(
      changed
        .map((path) => earlier.get(path))
        .filter(hasContent)
        .map(contentKey),
    );
    this.#created = arrived
      .filter((entry) => entry.kind === "file")
      .filter(({ path, standing }) => standing !== "unlisted" && !hasContent(earlier.get(path)))
      .filter((entry) => !this.#departed.has(contentKey(entry)));
  }

  /** `mv` keeps the size and the time, also where it leaves the project. */
  #wasMovedAway({ path, size, modifiedMs }: Content): boolean {
    const names = path.split("/");
    const endings = ["", ...names.map((_, at) => `/${names.slice(at).join("/")}`)];
    const places = this.#command.intent.movesTo.flatMap((target) => endings.map((ending) => target + ending));
    return places.some((place) => {
      const info = place.startsWith(`${this.#command.root}/`) ? undefined : fileInfo(place);
      return info?.size === size && Math.abs(info.modifiedMs - modifiedMs) < 1;
    });
  }

  #wasCompressed({ path }: Content): boolean {
    const stem = (name: string) => name.replace(/\.(?:gz|bz2|xz|zst)$/, "");
    return this.#created.some((file) => stem(file.path) === stem(path));
  }

  /** True where a new commit or stash has this very content. Otherwise the texts that they have at its path. */
  async #inGit(file: Content, isText: boolean): Promise<true | string[]> {
    const { before, after, startedMs } = this.#command;
    const [was, is] = [repositoryOf(before, file.path), repositoryOf(after, file.path)];
    if (!was || !is) return [];
    if (!this.#blobs.has(is.path)) this.#blobs.set(is.path, blobsSince(was, is, startedMs));
    const blobs = (await this.#blobs.get(is.path)) ?? [];
    const id = blobs[0] && file.kind === "file" && (await gitIdOf(file, blobs[0].id));
    if (blobs.some((blob) => blob.id === id)) return true;
    // A filter, a line-end setting or a hook may have changed it on its way in.
    const ids = new Set(blobs.filter(({ path }) => path === seenFrom(is.path, file.path)).map((blob) => blob.id));
    if (ids.size > 0 && (!isText || this.#compared >= MOST_COMPARED)) return true;
    return Promise.all([...ids].slice(0, 3).map(async (each) => (await blobText(is, each)) ?? ""));
  }

  /** What git would have given back anyway: the committed text, or the staged one where the file went back to that. */
  async #baseText({ path, standing }: Entry, is: Entry | undefined): Promise<string> {
    const repository = repositoryOf(this.#command.before, path);
    if (standing !== "changed" || !repository?.commit) return "";
    if (
      is?.kind === "file" &&
      is.isStaged &&
      !wasAddedSince(repository, await gitIdOf(is, repository.commit), this.#command.startedMs)
    ) {
      return textOf(is) ?? "";
    }
    return (await blobText(repository, `${repository.commit}:${seenFrom(repository.path, path)}`)) ?? "";
  }

  /** `newText` is what the file holds now, and `inGit` what new commits hold at its path. */
  async #holdsWords(was: Entry, text: string, newText: string, inGit: string[], deed: Deed): Promise<boolean> {
    const successors = [newText, ...inGit];
    const is = this.#later.get(was.path);
    const isStillChanged = is?.kind === "file" && is.size > 0 && is.standing !== "unlisted";
    if (deed === "editing" && ownWords(text, newText).size <= FEW_WORDS) return true;
    if (this.#compared >= MOST_COMPARED) return isStillChanged;
    const words = wordsOf(text).join();
    if (successors.some((each) => each && wordsOf(each).join() === words)) return true;

    this.#compared++;
    const base = await this.#baseText(was, is);
    const work = ownWords(text, base);
    // The work was only to take lines out.
    if (work.size === 0) return isStillChanged || deed === "editing";
    if (deed === "editing" && work.size <= FEW_WORDS) return true;
    // In a file of secrets, the few words that differ from its template are all that matters.
    const needed = isPrecious(was.path) && deed !== "editing" ? 1 : KEPT_BY[deed];
    // A file that is now as git has it was not edited, however alike the two are.
    const edits = is?.standing === "unlisted" ? inGit : successors;
    if (edits.some((each) => shareKept(work, ownWords(each, base)) >= needed)) return true;
    this.#createdWords ??= this.#created.slice(0, MOST_COMPARED).map((file) => new Set(wordsOf(textOf(file) ?? "")));
    return this.#createdWords.some((created) => shareKept(work, created) >= Math.max(needed, KEPT_BY.renaming));
  }

  async hasSurvived(was: Content, deed: Deed): Promise<boolean> {
    if (this.#arrived.has(contentKey(was)) || this.#wasMovedAway(was) || this.#wasCompressed(was)) return true;
    const is = this.#later.get(was.path);
    const text = was.kind === "file" && is?.kind !== "unsaved" ? textOf(was) : undefined;
    const inGit = await this.#inGit(was, text !== undefined);
    if (inGit === true) return true;
    const isAnotherFile = hasContent(is) && this.#departed.has(contentKey(is));
    const newText = is?.kind === "file" && !isAnotherFile ? textOf(is) : undefined;
    if (text !== undefined) return this.#holdsWords(was, text, newText ?? "", inGit, deed);
    // A database changes with every write. Only one that was emptied or replaced is lost.
    if (was.kind === "file" && is?.kind === "file" && isDatabase(was.path) && wasEmptied(was, is)) return false;
    return (
      hasContent(is) &&
      is.standing !== "unlisted" &&
      deed !== "overwriting" &&
      !isAnotherFile &&
      is.size > was.size / 10
    );
  }
}
