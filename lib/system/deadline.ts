/** The result of `work`, or undefined once `deadline` has passed. A signal, because Deno takes 3 ms to load `setTimeout`. */
export function before<T>(deadline: AbortSignal, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    deadline.addEventListener("abort", () => resolve(undefined));
    work.then(resolve, reject);
  });
}

export const sleep = (ms: number): Promise<void> => new Promise((resume) => setTimeout(resume, ms));
