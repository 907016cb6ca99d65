import type { SECTIONS } from "./sections/index.ts";

type Sections = typeof SECTIONS;
export type Config = {
  [Section in keyof Sections]: {
    [Key in keyof Sections[Section]]: Sections[Section][Key] extends { default: infer Value } ? Value : never;
  };
};

/** Values by `section.key`. */
export type Values = Record<string, unknown>;

export interface LoadedConfig {
  config: Config;
  /** One sentence each, naming the file, the line and the key. What they concern keeps its earlier value. */
  problems: string[];
  /** The files that set each `section.key`. */
  origins: Record<string, string[]>;
  /** The project's settings that wait for `baton trust`. */
  waiting: Values;
  /** The same, for each file that has any. */
  waitingIn: Record<string, Values>;
}

/** Whether the project's value of `section.key` applies without `baton trust`. */
export type NeedsNoTrust = (name: string) => boolean;
