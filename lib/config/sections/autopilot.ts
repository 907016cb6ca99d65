import { wholeNumber } from "../setting.ts";

export const autopilot = {
  maxHandoffs: {
    ...wholeNumber("How many automatic handoffs may follow one prompt before autopilot pauses.", 10, 1),
    // Each one is paid for, so a project needs trust to allow more.
    inProject: (value: number, current: number) => (value <= current ? value : undefined),
  },
};
