// Reads the failed tests out of each runner's default output.

export interface FailedTest {
  /** The same in every run, whatever else passes or fails. */
  name: string;
  /** The runner's account of this failure. Empty where it does not stand in one place. */
  report: string;
  /** Other tests may not have run because of it, as after a file that does not compile. */
  mayHideOthers?: boolean;
  /** Its part of the suite, for a runner that stops after the first part that fails. */
  stage?: string;
}

const REPORT_LENGTH = 4000;

/** From `start` to the next match of `end` after that line. */
function section(output: string, start: number, end: RegExp): string {
  if (start < 0) return "";
  const text = output.slice(start, start + REPORT_LENGTH);
  const body = text.indexOf("\n") + 1;
  const length = text.slice(body).search(end);
  return length < 0 ? text : text.slice(0, body + length);
}

const wholeFile = (name: string): FailedTest => ({ name, report: "", mayHideOthers: true });

/** For runners that print the same name for different tests. */
function numbered(tests: FailedTest[]): FailedTest[] {
  const counts = new Map<string, number>();
  return tests.map((test) => {
    const count = (counts.get(test.name) ?? 0) + 1;
    counts.set(test.name, count);
    return count > 1 ? { ...test, name: `${test.name} (${count})` } : test;
  });
}

function nodeTest(file: string | undefined, titles: string[], report: string): FailedTest {
  if (file && titles[0]?.endsWith(file)) return wholeFile(file);
  return { name: [file, ...titles].filter(Boolean).join(" > "), report };
}

/** What node:test prints to a pipe up to Node 22. */
function nodeTap(output: string): FailedTest[] {
  const TAP_INDENT = 4;
  const failed: FailedTest[] = [];
  const parents: string[] = [];
  for (const match of output.matchAll(/^( *)(?:# Subtest: (.*)|not ok \d+ - (.*))$/gm)) {
    const [, indent = "", opened, title = ""] = match;
    const depth = indent.length / TAP_INDENT;
    if (opened !== undefined) parents.splice(depth, parents.length, opened);
    if (!title || / # (?:TODO|SKIP)\b/.test(title)) continue;
    const report = section(output, match.index, /^ *(?:# Subtest: |(?:not )?ok \d|1\.\.\d)/m);
    if (report.includes("failureType: 'subtestsFailed'")) continue;
    const file = /^ *location: '(.*):\d+:\d+'$/m.exec(report)?.[1];
    failed.push(nodeTest(file, [...parents.slice(0, depth), title], report));
  }
  return numbered(failed);
}

function nodeSpec(output: string): FailedTest[] {
  const matches = output.matchAll(/^test at (.*):\d+:\d+\n✖ (.*?)(?: \([\d.]+ms\))?( # .*)?$/gm);
  const failed = [...matches].filter(([, , , todo]) => !todo);
  return numbered(
    failed.map(({ 1: file, 2: title = "", index }) => nodeTest(file, [title], section(output, index, /^test at /m))),
  );
}

function vitest(output: string): FailedTest[] {
  const matches = output.matchAll(/^ FAIL {2}(?:(.+?) \[ .* \]|(.+ > .*))$/gm);
  const unhandled = output.matchAll(/^⎯+ (Unhandled Rejection|Uncaught Exception) ⎯+\n(.*)/gm);
  return [
    ...[...matches].map(({ 1: file, 2: name = "", index }) => ({
      name: file ?? name,
      report: section(output, index, /^⎯/m),
      mayHideOthers: file !== undefined,
    })),
    ...[...unhandled].map(({ 1: kind, 2: error, index }) => ({
      name: `${kind}: ${error}`,
      report: section(output, index, /^⎯/m),
    })),
  ];
}

function jest(output: string): FailedTest[] {
  const failed: FailedTest[] = [];
  let file: string | undefined;
  for (const match of output.matchAll(/^ ?(PASS|FAIL) +(.+?)(?: \([\d.]+ m?s.*\))?$|^ {2}● (.+)$/gm)) {
    const [, verdict, path, title] = match;
    if (verdict) file = verdict === "FAIL" ? path?.replace(/^\.\//, "") : undefined;
    if (!file || !title || title === "Console") continue;
    const report = section(output, match.index, /^(?: {2}● | ?(?:PASS|FAIL) |Test Suites: )/m);
    const isWholeFile = title === "Test suite failed to run";
    failed.push({ name: isWholeFile ? file : `${file} > ${title}`, report, mayHideOthers: isWholeFile });
  }
  return failed;
}

function pytest(output: string): FailedTest[] {
  const mayHideOthers = /^!+ (?:stopping after|Interrupted)/m.test(output);
  const headings = output.matchAll(/^_+ (?:ERROR (?:collecting|at \w+ of) )?(.*[^_ \n].*?) _+$/gm);
  const reports = new Map(
    [...headings].map(({ 1: title = "", index }) => [title, section(output, index, /^(?:___|===)/m)]),
  );
  const ids = [...output.matchAll(/^(?:FAILED|ERROR) (\S+?\.py(?:::[^\s[]+(?:\[.*?\])?)?)(?: - .*)?$/gm)];
  // The option -r can turn the closing list off.
  if (ids.length === 0 && /^=+ (?:FAILURES|ERRORS) =+$/m.test(output)) {
    return [...reports].map(([name, report]) => ({ name, report, mayHideOthers }));
  }
  return ids.map(([, name = ""]) => {
    const title = name.split("::").slice(1).join(".");
    return { name, report: reports.get(title || name) ?? "", mayHideOthers: mayHideOthers || !title };
  });
}

function goTest(output: string): FailedTest[] {
  const mayHideOthers = /^panic: /m.test(output);
  const failed: FailedTest[] = [];
  let inPackage: FailedTest[] = [];
  for (const { 1: test, 2: path = "", index } of output.matchAll(/^ *--- FAIL: (\S+)|^FAIL\t(\S+)/gm)) {
    if (test) {
      // A test fails with its subtest.
      if (test.startsWith(`${inPackage.at(-1)?.name}/`)) inPackage.pop();
      const report = section(output, index, /^ *(?:--- |=== |FAIL\b)/m);
      // With -v, what the test logged comes earlier.
      inPackage.push({ name: test, report: report.trim().includes("\n") ? report : "", mayHideOthers });
      continue;
    }
    if (inPackage.length === 0) failed.push(wholeFile(path));
    for (const each of inPackage) failed.push({ ...each, name: `${path} > ${each.name}` });
    inPackage = [];
  }
  return failed;
}

function cargoTest(output: string): FailedTest[] {
  const headings = output.matchAll(/^---- (.*) stdout ----$/gm);
  const ending = /^(?:---- |failures:|stack backtrace:)/m;
  const reports = new Map([...headings].map(({ 1: name, index }) => [name, section(output, index, ending)]));
  const lists = output.matchAll(/^failures:\n((?: {4}.+\n)+)\ntest result: FAILED.*\n*(?:error: .* pass `(.*)`)?/gm);
  const failed = [...lists].flatMap(([, list = "", stage]) =>
    list
      .trim()
      .split(/\n */)
      .map((name) => {
        // A doc test is named by its line.
        return { name: name.replace(/ \(line \d+\)/, ""), report: reports.get(name) ?? "", stage };
      }),
  );
  return numbered(failed);
}

export const RUNNERS = { nodeTap, nodeSpec, vitest, jest, pytest, goTest, cargoTest };
