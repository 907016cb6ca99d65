import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { CHECKOUT, RUNTIMES } from "../support/machine.ts";

test.each(RUNTIMES)("on %s, a write gives its mode only to a new file", async (runtime) => {
  const machine = freshMachine({ runtime });
  const lib = join(CHECKOUT, "lib");
  const [old, added] = [machine.write("old.sh", "#!/bin/sh\nlong text"), join(machine.project, "added")];
  const script = `#!/bin/sh\n// 2>/dev/null; lib='${lib}'; . "$lib/launch.sh"
    import { runtime } from "${lib}/system/runtime.ts";
    for (const path of runtime.args) for (const flag of ["w", "a"]) runtime.writeFile(path, flag, 0o600, flag);`;
  await machine.run([machine.write("write.ts", script), old, added]);
  expect([old, added].map((path) => [machine.read(path), statSync(path).mode & 0o700])).toEqual([
    ["wa", 0o700],
    ["wa", 0o600],
  ]);
});
