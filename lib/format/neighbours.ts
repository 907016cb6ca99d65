// A hint, such as a dependency, does not say that the code is kept in that formatter's style. The code itself does.
import { dirname, extname, join } from "../deps/path.ts";
import { gitPaths } from "../git/run.ts";
import { unlessUnwritable } from "../system/errors.ts";
import { fileInfo, withoutBom } from "../system/read-files.ts";
import { isInside } from "../system/standard-folders.ts";
import { stateRecords } from "../system/state-records.ts";
import { HOUR } from "../text/age.ts";
import { type EditedFile, editedFile, exactText, isTestData } from "./edited-file.ts";
import { isIgnored } from "./ignored.ts";
import { type Job, runFormatter } from "./run-formatter.ts";

const NEAREST = 12;
const TRIED = 3;
/** A shorter file fits any style. */
const TELLING_BYTES = 300;
const LARGEST_BYTES = 30_000;

const verdicts = stateRecords<{ fits: boolean; atMs: number }>("formatted", 1);

/** The other files with the same ending, in a group for each folder upward. Where there is git, only those that it tracks. */
async function filesLike({ file, folder }: Job): Promise<string[][]> {
  const tracked = await gitPaths(folder.path, ["ls-files", "--", `*${extname(file.path)}`]);
  const paths =
    tracked?.map((name) => join(folder.path, name)) ??
    file.folders.flatMap(({ path, names }) => [...names].map((name) => join(path, name)));
  const others = paths.filter((path) => path !== file.path && extname(path) === extname(file.path));
  const byDistance = Map.groupBy(others, (other) => file.folders.findIndex(({ path }) => isInside(path, other)));
  return file.folders.map((_, distance) => byDistance.get(distance) ?? []);
}

/** The largest of the nearest. */
async function samplesFor(job: Job): Promise<EditedFile[]> {
  const nearest: [EditedFile, size: number][] = [];
  for (const group of await filesLike(job)) {
    if (nearest.length >= NEAREST || nearest.filter(([, size]) => size >= TELLING_BYTES).length >= TRIED) break;
    for (const path of group.slice(0, NEAREST)) {
      const [sample, size] = [editedFile(path, job.folder.path), fileInfo(path)?.size ?? 0];
      if (!sample || size === 0 || size > LARGEST_BYTES || isTestData(sample)) continue;
      if (!(await isIgnored(sample, job.formatter.ignoreFiles))) nearest.push([sample, size]);
    }
  }
  return nearest
    .sort(([, one], [, other]) => other - one)
    .slice(0, TRIED)
    .map(([sample]) => sample);
}

async function wouldChange(job: Job, sample: EditedFile): Promise<boolean> {
  const text = withoutBom(exactText(sample) ?? "");
  const { formatted = text } = await runFormatter({ ...job, file: sample }, text);
  return formatted !== text;
}

/** False where the formatter would change most of the files around the edited one. */
export async function fitsNeighbours(job: Job): Promise<boolean> {
  const ending = extname(job.file.path);
  if (!ending) return true;
  const key = JSON.stringify([job.formatter.name, dirname(job.file.path), ending]);
  const known = verdicts.read(key);
  if (known && Date.now() - known.atMs < HOUR) return known.fits;
  const samples = await samplesFor(job);
  const changed = await Promise.all(samples.map((sample) => wouldChange(job, sample)));
  const fits = changed.filter(Boolean).length <= samples.length / 2;
  unlessUnwritable(() => verdicts.write(key, { fits, atMs: Date.now() }));
  return fits;
}
