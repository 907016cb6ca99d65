import { readdirSync, readFileSync } from "node:fs";
import { build, stop } from "../deps/esbuild.ts";
import { join, resolve } from "../deps/path.ts";

function licenceOf(packageDir: string): string {
  const { name, version } = JSON.parse(readFileSync(join(packageDir, "package.json"), "utf8"));
  const file = readdirSync(packageDir).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} has no licence file to ship with its code.`);
  return `${name} ${version}\n\n${readFileSync(join(packageDir, file), "utf8").trim()}`;
}

async function freezeOne(root: string, file: string): Promise<[string, string]> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [file],
    bundle: true,
    minify: true,
    format: "esm",
    platform: "neutral",
    mainFields: ["module", "main"],
    external: ["node:*"],
    legalComments: "none",
    lineLimit: 500,
    metafile: true,
    write: false,
    logLevel: "silent",
  });
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  const licences = [...new Set(packages)].map((folder) => licenceOf(resolve(root, folder)));
  const notice = licences.join("\n\n").replaceAll("*/", "* /").replaceAll("\r", "");
  return [file, `// @ts-nocheck\n/* Bundled by \`baton install\`.\n\n${notice}\n*/\n${outputFiles[0]?.text}`];
}

/** Each of these `lib/deps` files as one tree-shaken module that imports no package, with the licences on top. */
export async function freeze(root: string, files: string[]): Promise<[string, string][]> {
  try {
    return await Promise.all(files.map((file) => freezeOne(root, file)));
  } finally {
    await stop();
  }
}
