import { expect, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { SECRET } from "./scene.ts";

test("a search may pass over a secret that masking will hide", async () => {
  const machine = freshMachine();
  machine.write(".gitignore", ".env\n");
  machine.write(".env", `API_TOKEN="${SECRET}"\nDATABASE_URL=postgres://app:x${SECRET}@db/app\nPIN_PASSWORD=k9x2\n`);
  const masked = { CLAUDE_PID: "7", BATON_MASK: "7 mod", BATON_DISABLE: "undo" };
  const isStopped = async (command, env = masked) =>
    (await machine.hook("pre-tool-use", { tool_name: "Bash", tool_input: { command } }, { env })).stdout !== "";
  const search = "grep -rnE 'API_TOKEN|DATABASE_URL' . | head";
  expect(await isStopped(search)).toBe(false);
  expect(await isStopped(search, {})).toBe(true);
  expect(await isStopped(search, { ...masked, BATON_DISABLE: "mask" })).toBe(true);
  for (const command of [`cd . && ${search} -20 | sort`, "timeout 5 rg -uu API_TOKEN | grep -v test"])
    expect(await isStopped(command), command).toBe(false);
  const changing = ["head -c 48", "tail -c50", "tr -d 7", "rev", "xxd", "base64", "sed -n 's/7/-/p'", "fold -w 40"];
  const searches = ["grep -r --color=always API_TOKEN .", "rg -uu -M 40 API_TOKEN", "rg -uu API_TOKEN=. -r ''"];
  for (const command of [...changing.map((stage) => `${search} | ${stage}`), ...searches])
    expect(await isStopped(command), command).toBe(true);
  for (const command of ["grep -r PASSWORD .", "grep TOKEN .env", `${search} | cut -c1-40`, `${search} > found.txt`])
    expect(await isStopped(command), command).toBe(true);
});
