// One case for each runner. `suite` turns { title: passes } into files, and `lacking` needs a package that is absent.
// `endsWell` adds to a green suite a fault that comes early or lies outside any test.
const each = (tests, line) => Object.entries(tests).map(line).join("\n");

const scriptSuite = (imports) => (tests) => ({
  "sum.test.js": `${imports}\ndescribe("sum", () => {\n${each(
    tests,
    ([title, passes]) =>
      `test("${title}", () => { if (${!passes}) throw new Error("${title} broke at " + Math.random()); });`,
  )}\n});\n`,
});
const script = (imports, load) => ({
  suite: scriptSuite(imports),
  broken: { "sum.test.js": "= (\n" },
  endsWell: { "a.test.js": `${imports}\ntest("leaks", () => { Promise.reject(new Error("late")); });\n` },
  lacking: { "package.json": { dependencies: { "left-pad": "1" } }, "sum.test.js": `${load};\n` },
});
const node = script('const { describe, test } = require("node:test");', 'require("left-pad")');

export const REAL_RUNNERS = {
  "node:test with TAP": { ...node, programs: ["node"], command: "node --test --test-reporter=tap" },
  "node:test with spec": { ...node, programs: ["node"], command: "node --test --test-reporter=spec" },
  Vitest: {
    ...script("", 'import "left-pad"'),
    programs: ["node", "vitest"],
    command: "vitest run --globals --no-cache",
  },
  Jest: { ...script("", 'require("left-pad")'), programs: ["node", "jest"], command: "jest --config '{}'" },
  pytest: {
    programs: ["pytest"],
    command: "PYTHONDONTWRITEBYTECODE=1 pytest",
    suite: (tests) => ({
      "test_sum.py": `import pytest, random\n${each(
        tests,
        ([title, passes]) =>
          `@pytest.mark.parametrize("x", ["a - b"])\ndef test_${title}(x): assert ${+passes}, f"${title} broke at {random.random()}"`,
      )}\n`,
    }),
    endsWell: { "test_a.py": "import pytest\n@pytest.fixture\ndef late(): yield; 1/0\ndef test_a(late): pass\n" },
    broken: { "test_sum.py": "= (\n" },
    lacking: { "requirements.txt": "PyYAML\n", "test_sum.py": "import yaml\n" },
  },
  "go test": {
    programs: ["go"],
    command: "GOPROXY=off GOFLAGS=-vet=off go test ./...",
    suite: (tests) => ({
      "go.mod": "module sum\n",
      "sum_test.go": `package sum\nimport "testing"\nfunc TestSum(t *testing.T) {\n${each(
        tests,
        ([title, passes]) =>
          `t.Run("${title}", func(t *testing.T) { if ${!passes} { t.Errorf("${title} broke at %p", t) } })`,
      )}\n}\n`,
    }),
    endsWell: Object.fromEntries(
      [..."abcdefghij"].map((name) => [`${name}/a.go`, name === "a" ? "package a\nvar a int = b\n" : "package a\n"]),
    ),
    broken: { "sum_test.go": "package sum\nvar a int = b\n" },
    lacking: {
      "go.mod": "module sum\ngo 1.22\nrequire example.invalid/pad v1.0.0\n",
      "sum_test.go": 'package sum\nimport _ "example.invalid/pad"\n',
    },
  },
  "cargo test": {
    programs: ["cargo"],
    command: "cargo test --offline --lib",
    suite: (tests) => ({
      "Cargo.toml": '[package]\nname = "sum"\nedition = "2021"\n',
      "src/lib.rs": `${each(
        tests,
        ([title, passes]) => `#[test] fn ${title}() { assert!(${passes}, "${title} broke at {}", std::process::id()) }`,
      )}\n`,
    }),
    endsWell: { "src/lib.rs": "#[test] fn a() { std::process::exit(3) }\n" },
    broken: { "src/lib.rs": "= (\n" },
    lacking: { "Cargo.toml": '[package]\nname = "sum"\n[dependencies]\npad = "1"\n', "src/lib.rs": "" },
  },
};
