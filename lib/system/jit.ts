// Most hooks end before Bun's just-in-time compiler could pay for itself. An older Bun lacks the setting.
const RELUCTANCE = 20;
const LARGE_INPUT = 1_200_000;

let bytesRead = 0;

function setPolicy(reluctance: number): void {
  if (typeof Bun !== "undefined") Bun.unsafe.setJITPolicy?.(reluctance);
}

export const delayJit = (): void => setPolicy(RELUCTANCE);

/** A large input does pay for it. */
export function noteInput(bytes: number): void {
  if (bytesRead < LARGE_INPUT && bytesRead + bytes >= LARGE_INPUT) setPolicy(1);
  bytesRead += bytes;
}
