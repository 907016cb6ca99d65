import { wholeNumber } from "../setting.ts";

export const undo = {
  maxFileMb: {
    ...wholeNumber("The largest file that is saved before a command, in MB.", 100, 1),
    inProject: "trusted" as const,
  },
  // All projects share one store, so no project may shrink it.
  maxTotalMb: { ...wholeNumber("How much all snapshots may take up, in MB.", 2000, 1), inProject: "never" as const },
  keepDays: { ...wholeNumber("Days until a snapshot is removed.", 14, 1), inProject: "never" as const },
};
