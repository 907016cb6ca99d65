// Once its entry has ended, Bun collects all garbage before it waits for anything, which takes a hook 3 ms.
// So the entry of a copy waits for the hook. The loader is a bundle of its own, hence the global.
const shared = globalThis as { batonHookRun?: Promise<never> };

export function announceRun(run: Promise<never>): Promise<never> {
  shared.batonHookRun = run;
  return run;
}

export const announcedRun = (): Promise<never> | undefined => shared.batonHookRun;
