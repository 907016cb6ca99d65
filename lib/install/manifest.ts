import { join } from "../deps/path.ts";
import { readObject } from "../system/read-files.ts";
import { batonDir } from "../system/standard-folders.ts";
import { shortHash } from "../text/hash.ts";
import { asObject, asString } from "../text/json.ts";

/** Paths below some folder, and their text. */
export type Files = Map<string, string>;
/** By path, what each file held when Baton wrote it. */
export type Checksums = Record<string, string>;

export const MANIFEST_FILE = "package.json";
const PACKAGE_NAME = "baton-hooks";

export interface Manifest {
  version: string;
  /** Empty in a checkout. */
  checksums: Checksums;
}

/** Git may change line ends on checkout, and that is not an edit. */
export const checksumOf = (text: string): string => shortHash(text.replaceAll("\r\n", "\n"));

export const checksumsOf = (files: Files): Checksums =>
  Object.fromEntries(Array.from(files, ([path, text]) => [path, checksumOf(text)]));

/** The list may come from a cloned project, so a path that leaves its folder is dropped. */
export function asChecksums(value: unknown): Checksums {
  const entries = Object.entries(asObject(value)).filter(([path]) => !path.split("/").includes(".."));
  return Object.fromEntries(entries.map(([path, checksum]) => [path, asString(checksum)]));
}

const packageJsonOf = (folder: string) => readObject(join(folder, MANIFEST_FILE));

/** Undefined when the folder is not a copy or a checkout of Baton. */
export function readManifest(folder: string): Manifest | undefined {
  const { name, version, checksums } = packageJsonOf(folder);
  return name === PACKAGE_NAME ? { version: asString(version), checksums: asChecksums(checksums) } : undefined;
}

export const batonVersion = (): string => readManifest(batonDir())?.version ?? "unknown";

export const isOlder = (version: string, than: string): boolean =>
  version.localeCompare(than, "en", { numeric: true }) < 0;

export const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Prettier takes the nearest config. With this one it leaves every file alone, since none has a pragma. */
export const LEAVE_ALL_FILES = {
  requirePragma: true,
  overrides: [{ files: ["*.json", ".prettierrc"], options: { parser: "yaml" } }],
};

export const manifestText = ({ version, checksums }: Manifest): string =>
  asJson({ name: PACKAGE_NAME, version, private: true, type: "module", prettier: LEAVE_ALL_FILES, checksums });

/** A clone or an npm package, as opposed to a self-contained copy. */
export function isCheckout(folder: string): boolean {
  const { name, dependencies } = packageJsonOf(folder);
  return name === PACKAGE_NAME && dependencies !== undefined;
}
