// Tells a value that a program drew by chance from words.
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
/** Groups, as in a licence key or a recovery code. */
const GROUPED = /^(?=.*\d)(?=.*[a-z])[a-z\d]{4,6}(?:-[a-z\d]{4,6}){2,}$/i;

/** Words fall into long pieces of one kind of character. Chance makes short ones. */
function isRandomRun(run: string): boolean {
  const pieces = run.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  if (/^[\da-f]{16,}$/i.test(run)) return /\d/.test(run) && new Set(run).size > 4;
  const numbers = pieces.filter((piece) => /\d/.test(piece)).length;
  if (numbers >= 2) return run.length / pieces.length < (/[a-z]/.test(run) && /[A-Z]/.test(run) ? 4 : 5.5);
  // Chance also gives fewer vowels than a language has.
  const hasFewVowels = run.replace(/[^aeiouy]/gi, "").length < run.length * 0.28;
  if (run.length >= 16 && /[^aeiouy\d]{7}/i.test(run)) return true;
  return run.length >= 12 && run.length / pieces.length < (hasFewVowels ? 3.5 : 2.4);
}

/** Made by a program, not chosen by a person. */
export function looksGenerated(value: string): boolean {
  if (value.length < 12) return false;
  const sample = value.slice(0, 200);
  if (UUID.test(sample) || (GROUPED.test(sample) && /\d[a-z]/i.test(sample))) return true;
  if (/^[A-Za-z\d+/]{18,}={1,2}$/.test(value)) return true;
  const runs = sample.match(/[A-Za-z\d]{10,}/g) ?? [];
  return runs.some(isRandomRun) || (/[A-Z!#%^*]/.test(sample) && isRandomRun(sample.replace(/[^A-Za-z\d]/g, "")));
}
