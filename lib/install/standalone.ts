/** The mod that starts at `lib/…/register.ts`, as one module. A checkout bundles it, and a copy has it ready. */
export const standaloneModule = async (path: string): Promise<string> =>
  (await import("./bundler/index.ts")).standaloneModule(path);
