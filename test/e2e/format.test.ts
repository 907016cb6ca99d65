import { expect, test } from "vitest";
import { projectWith, provide } from "../format/support.ts";
import { printClient } from "../support/client.ts";
import { RUNTIMES } from "../support/machine.ts";
import { scriptedModel, write } from "../support/model.ts";

const change = (file_path, old_string, new_string) => ({ name: "Edit", input: { file_path, old_string, new_string } });

test.each([
  [RUNTIMES[0], "user"],
  [RUNTIMES[1], "project"],
])("on %s, from a %s install, Claude hears of each result and its next Edit works", async (runtime, scope) => {
  const machine = projectWith({ ".prettierrc": "{}" }, { runtime });
  provide(machine, "node", "prettier");
  await machine.install(scope);
  const file = `${machine.project}/-a b/it's ș.ts`;
  const steps = [
    write(file, "const  a='one'\nconst b = 2;\n"),
    // With no Read in between: once on a line that the formatter rewrote, and once on a line that it left.
    change(file, 'const a = "one";', "const  a='uno'"),
    change(file, "const b = 2;", "const b = = 2;"),
    change(file, "= = 2;", "=3"),
    write(file, "const  c=4"),
    write(`${machine.project}/run.sh`, "#!/bin/sh\ncd somewhere\n"),
  ];
  const model = scriptedModel([...steps.map((step) => ({ tools: [step] })), { text: "Done." }]);
  const client = printClient(machine, model);
  expect(await client.say("Go.")).toBe("Done.");

  const turns = model.turns().map(({ text }) => text);
  expect(turns[1]).toContain("prettier reformatted -a b/it's ș.ts (now line 1)");
  expect(turns[2]).not.toContain("SyntaxError");
  expect(turns[3]).toMatch(/prettier could not parse .*\n.*SyntaxError/);
  expect(turns[6]).toContain("line 2: SC2164 (warning)");
  expect(JSON.stringify(model.turns().at(-1).body.messages)).not.toContain('"is_error":true');
  expect(machine.read(file)).toBe("const c = 4;\n");
});
