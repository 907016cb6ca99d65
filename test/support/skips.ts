// A Vitest reporter that fails the run when a test was skipped. CI has every program, so a skip there hides a gap.

/** In the title of a test or its group, for a program that neither Debian nor conda-forge has. */
const EXCUSED = /\(not packaged: [^)]+\)/;

export default class FailOnSkips {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) =>
      Array.from(module.children.allTests("skipped"), ({ fullName }) => `${module.relativeModuleId} > ${fullName}`),
    );
    const unexcused = skipped.filter((name) => !EXCUSED.test(name));
    if (unexcused.length === 0) return;
    console.error(`These tests were skipped. Add their programs to .ci/install-tools:\n${unexcused.join("\n")}`);
    process.exitCode = 1;
  }
}
