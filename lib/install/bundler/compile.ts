// Runs Rolldown with the options that all of Baton's bundles share.
import {
  build,
  type InputOptions,
  minifySync,
  type OutputChunk,
  type OutputOptions,
  type Plugin,
} from "../../deps/rolldown.ts";

const BUILT_IN = "\0built-in:";

/** An `import` of a `node:` module would move to the top of its bundle, where every event would pay for it. */
export const lateBuiltIns: Plugin = {
  name: "late-built-ins",
  resolveId: { filter: { id: /^node:/ }, handler: (id) => BUILT_IN + id },
  load: {
    filter: { id: new RegExp(`^${BUILT_IN}`) },
    handler: (id) => `module.exports = process.getBuiltinModule("${id.slice(BUILT_IN.length)}");`,
  },
};

/** Gives the module at `path` this code in place of its own. */
export const replacing = (path: string, code: string): Plugin => ({
  name: "replacing",
  load: { filter: { id: path }, handler: () => code },
});

/** Rolldown puts the path of each source file above its code. */
const PACKAGE_REGION = /^\/\/ [^\n]*?node_modules\/([^\n]*)\n(.*?)(?=^\/\/ |^export \{)/gms;

/** Baton's own code stays readable. Each file of a package shrinks to a line, and keeps its top-level names. */
function shrinkPackages(code: string): string {
  return code.replace(PACKAGE_REGION, (region, path: string, body: string) => {
    const small = minifySync("package.js", body, {
      compress: false,
      mangle: { toplevel: false },
      module: false,
      codegen: { asciiOnly: true },
    });
    return small.errors.length > 0 ? region : `// From the package ${path}\n${small.code}\n`;
  });
}

export interface Compiled {
  /** By output path. */
  code: Map<string, string>;
  /** The folders of the packages whose code is in it. */
  packages: string[];
}

const packagesIn = ({ modules }: OutputChunk): string[] =>
  Object.entries(modules).flatMap(([id, { renderedLength }]) =>
    renderedLength > 0 ? (/^\/.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id) ?? []) : [],
  );

export async function compile(root: string, input: InputOptions, output: OutputOptions = {}): Promise<Compiled> {
  const built = await build({
    cwd: root,
    platform: "neutral",
    resolve: { mainFields: ["module", "main"] },
    tsconfig: false,
    onLog(_level, { code, message }) {
      if (code === "UNRESOLVED_IMPORT") throw new Error(`Cannot find package: ${message}`);
    },
    write: false,
    ...input,
    output: { format: "esm", comments: { legal: false, annotation: false, jsdoc: true }, ...output },
  });
  const chunks = built.output.filter((file) => file.type === "chunk");
  return {
    code: new Map(chunks.map(({ fileName, code }) => [fileName, shrinkPackages(code)])),
    packages: [...new Set(chunks.flatMap(packagesIn))].sort(),
  };
}
