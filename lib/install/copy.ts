import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "../deps/path.ts";
import { exists } from "../system/files.ts";
import { batonDir } from "../system/places.ts";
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

/** A copy is already frozen, so it can make further copies without these. */
const CHECKOUT_ONLY = ["lib/deps/esbuild.ts", "lib/install/freeze.ts"];
const SOURCE_FILE = /^LICENSE$|^hooks\/.*\.ts$|^lib\/(?:.*\/)?\w[\w.-]*$/;
const IMPORTS_A_PACKAGE = /^(?:export|import) .*?from "(?!node:)/ms;
/** A user's own hook imports these, and in a copy they lack the types of the packages and runtimes. */
const IMPORTED_BY_USERS = /^lib\/(?:(?:config|contract|git|secrets|system|text)\/.*|log)\.ts$/;

/** What keeps the host project's own set-up out of the copy. */
const FENCE: Files = new Map([
  // With this and package.json beside them, the runtimes look no further up.
  [
    "tsconfig.json",
    asJson({ compilerOptions: { module: "preserve", allowImportingTsExtensions: true, noEmit: true } }),
  ],
  [".gitattributes", "# A script with CRLF line ends does not start.\n* text eol=lf\n"],
  [
    ".gitignore",
    '# Rules such as "lib/" must not keep parts of the hooks out of a commit.\n!*/\n!*.ts\n!*.sh\n!*.json\n',
  ],
]);

function sourcePaths(root: string): string[] {
  if (!isCheckout(root)) return Object.keys(readManifest(root)?.checksums ?? {});
  const below = (folder: string) =>
    readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, String(path)));
  return ["LICENSE", ...below("hooks"), ...below("lib")].filter((path) => statSync(join(root, path)).isFile()).sort();
}

/** The files of the running Baton, before its packages are frozen. */
export function sourceFiles(): Files {
  const paths = sourcePaths(batonDir()).filter((path) => SOURCE_FILE.test(path) && !CHECKOUT_ONLY.includes(path));
  const missing = paths.length === 0 ? MANIFEST_FILE : paths.find((path) => !exists(join(batonDir(), path)));
  if (missing) throw new Error(`${join(batonDir(), missing)} is missing or damaged. Install from a checkout of Baton.`);
  const textOf = (path: string) => readFileSync(join(batonDir(), path), "utf8").replaceAll("\r\n", "\n");
  const prefix = isCheckout(batonDir()) ? "// @ts-nocheck\n" : "";
  return new Map(paths.map((path) => [path, (IMPORTED_BY_USERS.test(path) ? prefix : "") + textOf(path)]));
}

/** Everything that a self-contained copy holds, with `more` added. */
export async function copyFiles(more: Files = new Map()): Promise<Files> {
  const root = batonDir();
  const sources = sourceFiles();
  let checksums: Checksums = readManifest(root)?.checksums ?? {};
  if (isCheckout(root)) {
    const { freeze } = await import("./freeze.ts");
    const unfrozen = [...sources].filter(
      ([path, text]) => path.startsWith("lib/deps/") && IMPORTS_A_PACKAGE.test(text),
    );
    const paths = unfrozen.map(([path]) => path);
    for (const [path, text] of await freeze(root, paths)) sources.set(path, text);
    checksums = checksumsOf(sources);
  }
  const added: Files = new Map([...FENCE, ...more]);
  // A copy passes on its own checksums, so that a file that the user changed in it is still known as changed.
  const inherited = Object.entries(checksums).filter(([path]) => sources.has(path));
  const manifest = { version: batonVersion(), checksums: { ...Object.fromEntries(inherited), ...checksumsOf(added) } };
  return new Map([...sources, ...added, [MANIFEST_FILE, manifestText(manifest)]]);
}

export function refuseDowngrade(copy: string): void {
  const present = readManifest(copy)?.version;
  if (present && isOlder(batonVersion(), present)) {
    throw new Error(`${copy} is Baton ${present}, which is newer than this ${batonVersion()}. --force replaces it.`);
  }
}
