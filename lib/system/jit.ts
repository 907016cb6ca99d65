// Most hooks end before their machine code could pay for itself. An older Bun lacks the setting.
const RELUCTANCE = 20;
const LARGE_INPUT = 1_200_000;

let bytesRead = 0;

export const delayJit = (): void => Bun.unsafe.setJITPolicy?.(RELUCTANCE);

/** A large input does pay for it. */
export function noteInput(bytes: number): void {
  if (bytesRead < LARGE_INPUT && bytesRead + bytes >= LARGE_INPUT) Bun.unsafe.setJITPolicy?.(1);
  bytesRead += bytes;
}
