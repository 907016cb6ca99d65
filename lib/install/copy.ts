import { join } from "../deps/path.ts";
import { exists } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { batonDir } from "../system/standard-folders.ts";
import {
  asJson,
  batonVersion,
  type Checksums,
  checksumsOf,
  type Files,
  isCheckout,
  isOlder,
  MANIFEST_FILE,
  manifestText,
  readManifest,
} from "./manifest.ts";
import { indentedLike } from "./project-style.ts";

const lines = (...texts: string[]): string => `${texts.join("\n")}\n`;

/** What keeps the project's tools and set-up out of the copy. The manifest has Prettier's part. */
const FENCE: Files = new Map([
  // With this and package.json beside them, the runtimes and typescript-eslint look no further up.
  [
    "tsconfig.json",
    asJson({ compilerOptions: { module: "preserve", allowImportingTsExtensions: true, allowJs: true, noEmit: true } }),
  ],
  [
    ".gitattributes",
    lines(
      "# A script with CRLF line ends does not start.",
      "* text eol=lf",
      "* linguist-generated",
      "# Keeps the bundles' lines out of `git grep` and `git diff`. --text shows them.",
      "*.js -diff",
    ),
  ],
  [
    ".gitignore",
    lines(
      '# Rules such as "lib/" or "*.js" must not keep parts of the hooks out of a commit.',
      ...["!*/", "!*.ts", "!*.js", "!*.cjs", "!*.sh", "!*.json"],
      "# Git knows no braces, so this hides the files only from ripgrep, which Claude searches with.",
      "*.{ts,js,cjs,sh,json}",
    ),
  ],
]);

const CODE_FILE = /^hooks\/.*\.ts$|^lib\//;

const listedCode = () =>
  Object.entries(readManifest(batonDir())?.checksums ?? {}).filter(([path]) => CODE_FILE.test(path));

/** A checkout bundles its source. A copy passes on its own files, and their checksums as they were at its install. */
async function ownCode(): Promise<{ code: Files; checksums: Checksums }> {
  const root = batonDir();
  if (isCheckout(root)) {
    const code = await (await import("./bundler/index.ts")).generateCode();
    return { code, checksums: checksumsOf(code) };
  }
  const listed = listedCode();
  const paths = listed.map(([path]) => path);
  const missing = paths.length === 0 ? MANIFEST_FILE : paths.find((path) => !exists(join(root, path)));
  if (missing) throw new Error(`${join(root, missing)} is missing or damaged. Install from a checkout of Baton.`);
  const textOf = (path: string) => runtime.readText(join(root, path)).replaceAll("\r\n", "\n");
  return { code: new Map(paths.map((path) => [path, textOf(path)])), checksums: Object.fromEntries(listed) };
}

/** Those of the code that this Baton would install. */
export const ownChecksums = async (): Promise<Checksums> =>
  isCheckout(batonDir()) ? (await ownCode()).checksums : Object.fromEntries(listedCode());

/** Everything that a self-contained copy holds, with `more` added. */
export async function copyFiles(more: Files = new Map(), project?: string): Promise<Files> {
  const { code, checksums } = await ownCode();
  const added: Files = new Map([...FENCE, ...more]);
  for (const [path, text] of project ? [...code, ...added] : []) {
    if (path.endsWith(".json")) added.set(path, indentedLike(project, text));
  }
  const manifest = { version: batonVersion(), checksums: { ...checksums, ...checksumsOf(added) } };
  return new Map([...code, ...added, [MANIFEST_FILE, indentedLike(project, manifestText(manifest))]]);
}

export function refuseDowngrade(copy: string): void {
  const present = readManifest(copy)?.version;
  if (present && isOlder(batonVersion(), present)) {
    throw new Error(`${copy} is Baton ${present}, which is newer than this ${batonVersion()}. --force replaces it.`);
  }
}
