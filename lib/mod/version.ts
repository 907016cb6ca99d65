/** Mods came with 2.1.287, but their interface still moves, and this is the client that Baton's are tested on. */
export const OLDEST_CLIENT = "2.1.358";

const rank = (version: string): number =>
  (/(\d+)\.(\d+)\.(\d+)/.exec(version)?.slice(1) ?? []).reduce((sum, part) => sum * 1e5 + Number(part), 0);

export const isSupported = (clientVersion: string): boolean => rank(clientVersion) >= rank(OLDEST_CLIENT);
