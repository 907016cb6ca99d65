// Paths from a project's root, which is "".

export const below = (folder: string, name: string): string => (folder && name ? `${folder}/${name}` : folder || name);

export const isWithin = (folder: string, path: string): boolean =>
  folder === "" || path === folder || path.startsWith(`${folder}/`);

/** `path`, which is within `folder`, as seen from there. */
export const seenFrom = (folder: string, path: string): string => (folder ? path.slice(folder.length + 1) : path);

/** Nearest first, ending with the root. */
export function parentsOf(path: string): string[] {
  const parents: string[] = [];
  for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) parents.push(path.slice(0, end));
  return path ? [...parents, ""] : [];
}

/** Whether one of `paths` is `path` or a folder above it. */
export const isWithinAny = (paths: Set<string>, path: string): boolean =>
  paths.size > 0 && (paths.has(path) || parentsOf(path).some((parent) => paths.has(parent)));
