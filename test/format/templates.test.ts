import { expect, test } from "vitest";
import { isTemplate } from "../../lib/format/templates.ts";
import { edit, projectWith, provide } from "./support.ts";

const HELM = "metadata:\n  name:   {{ .Release.Name }}\n";
const DJANGO = `<div><p>{% trans "${"a long sentence ".repeat(8)}" %}</p></div>\n`;
const ANGULAR = "<p   >{{a|b}}</p>\n";
const USER = "../home/.claude/baton.json";
const ownRow = (row) => ({ [USER]: { format: { formatters: { own: { extensions: [".yaml"], ...row } } } } });
const parserFor = (files, parser) => ({ ".prettierrc": { overrides: [{ files, options: { parser } }] } });

test.each([
  [true, "a.yml", "host: <%= ENV['HOST'] %>\n"],
  [true, "a.yaml", 'name: "web-{{ item }}"\n'],
  [true, "a.json", '{ "port": {{ port }} }\n'],
  [true, "a.scss", "---\n---\na { color: {{ site.color }}; }\n"],
  [true, "a.md", '{{< figure src="a" >}}\n'],
  [true, "a.html", "<p><?= $a ?></p>\n"],
  [true, "app.html", "@if (user) {\n  <p>Hi</p>\n}\n"],
  [true, "a.md", "!!! note\n    text\n"],
  [true, "a.yaml", "image: [[ .Image ]]\n"],
  [false, "a.scss", "@if ($a) {\n  b: c;\n}\n"],
  [true, "a.hbs", "<!doctype html>\n"],
  [true, "a.py", "{% if a %}\nimport b\n{% endif %}\n"],
  [true, "templates/a.js", "const a = {{ value }};\n"],
  [true, "{{cookiecutter.name}}/a.py", "a=1\n"],
  [false, "a.yml", `run: echo $${"{{ github.sha }}"}\nb: {c: {d: 1}}\n`],
  [false, "a.json", '{ "hello": "Hi {{name}} \\" {{x}}" }\n'],
  [false, "a.md", "Write `{{ a }}`, or:\n\n```\n{% b %}\n```\n"],
  [false, "a.css", "@media print{#a{b:c}}\n"],
  [false, "a.vue", "<template>{{ a }}</template>\n"],
  [false, "templates/a.tsx", "<a style={{ color }} />;\n"],
  [false, "a.go", 'var a = [][]int{{1}}\nvar t = "{{ .Name }}"\n'],
  [false, "a.rs", 'println!("{{a}}");\n'],
])("a template: %s, for %s holding %j", (expected, name, text) => {
  expect(isTemplate({ path: `/templates/p/${name}`, project: "/templates/p" }, text)).toBe(expected);
});

test.each([
  ["leaves", "chart/templates/a.yaml", HELM, { "package.json": { devDependencies: { prettier: "3" } } }],
  ["leaves", "chart/templates/a.yaml", HELM, { ".prettierrc": "{}" }],
  ["leaves", "templates/a.html", DJANGO, { ".prettierrc": "{}" }],
  ["leaves", "templates/a.html", DJANGO, parserFor("app/*.html", "angular")],
  ["leaves", "a.yaml", HELM, { "deno.json": { fmt: {} } }],
  ["leaves", "a.yaml", HELM, ownRow({ command: ["prettier", "--write"] })],
  ["formats", "a.yaml", HELM, ownRow({ command: ["tr", "-s", " "], stdin: true, templates: true })],
  ["formats", "app/a.html", ANGULAR, parserFor("app/*.html", "angular")],
  ["formats", "a.component.html", ANGULAR, { ".prettierrc": "{}" }],
  ["formats", "a.hbs", "<p   >{{a}}</p>\n", { ".prettierrc": "{}", ".ember-cli": "" }],
  ["formats", "a.yaml", "name:   plain\n", { ".prettierrc": "{}" }],
])("%s %s holding %j given %j", async (action, path, text, files) => {
  const machine = projectWith(files);
  provide(machine, "node", "prettier", "deno");
  const { context, message } = await edit(machine, path, text);
  expect([message, context]).toEqual(["", action === "leaves" ? "" : expect.stringContaining("reformatted")]);
  expect(machine.read(path) === text).toBe(action === "leaves");
});
