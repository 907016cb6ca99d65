// Programs that keep, make or hand out keys and passwords.
import type { Call } from "../call.ts";
import type { Program } from "../program.ts";
import { runsAfterMarker } from "./runners.ts";

function openssl(call: Call): string | undefined {
  const after = (option: string) => (call.args.includes(option) ? call.args[call.args.indexOf(option) + 1] : undefined);
  for (const option of ["-out", "-keyout"]) call.file("overwrite", after(option));
  const handlesKey = call.meets({
    opens: ["rsa|ec|dsa|pkey|pkcs8|pkcs12|enc|base64|aes*"],
    unless: ["-pubout|-pubin"],
  });
  if (!handlesKey || (call.args.includes("-noout") && !call.args.includes("-text"))) return "";
  const input = after("-in");
  if (after("-out")) return call.file("copy", input);
  return input ? call.read(input) : call.stdin;
}

const LEAK = "secret.read";
const DESTROYS = "infrastructure.destroy";

export const KEYS: Program[] = [
  {
    names: ["openssl"],
    follow: openssl,
    stops: { "openssl rsa -in certs/private-key.pem": LEAK },
    passes: ["openssl pkey -in certs/private-key.pem -pubout"],
  },
  {
    names: ["ssh-keygen"],
    does: [{ unless: ["-l|-y|-R|-F|-e|-B|-L|-Y|-s|-i"], valued: "-t -N -C -b -P -E -m", files: { "-f": "overwrite" } }],
    stops: { "ssh-keygen -f ~/.ssh/id_rsa": "secret.overwrite" },
    passes: ["ssh-keygen -yf ~/.ssh/id_rsa"],
  },
  { names: ["ssh-add"], prints: "summary", passes: ["ssh-add - < ~/.ssh/id_rsa"] },
  {
    names: ["gpg", "age"],
    valued: "-r -i --recipient",
    files: { "-o --output": "overwrite" },
    does: [
      { with: ["-c|-e|-p|--symmetric|--encrypt"], valued: "-r -i -o --output --recipient", operands: "copy" },
      { with: ["--export-secret-*"], prints: "credential" },
      { with: ["--delete-secret-*"], breaks: "secret.overwrite" },
      { with: ["--import"], prints: "summary" },
    ],
    stops: {
      "gpg --export-secret-keys": LEAK,
      "gpg -c .env": "secret.copy",
      "gpg --delete-secret-keys me": "secret.overwrite",
    },
  },
  {
    names: ["sops"],
    does: [{ with: ["-d|--decrypt"], operands: "read", prints: "reworked" }],
    stops: { "sops -d secrets.yaml": LEAK },
  },
  {
    names: ["docker-credential-*"],
    does: [{ opens: ["get"], prints: "credential" }],
    stops: { "echo ghcr.io | docker-credential-pass get": LEAK },
    passes: ["docker-credential-pass list"],
  },
  {
    names: ["pass", "gopass"],
    does: [{ opens: ["show|*/*"], unless: ["-c|--clip"], prints: "credential" }],
    stops: { "pass show work/api": LEAK },
  },
  {
    names: ["secret-tool", "keyring", "bw"],
    does: [{ opens: ["lookup|get"], prints: "credential" }],
    stops: { "secret-tool lookup service api": LEAK },
  },
  {
    names: ["vault", "bao"],
    does: [
      { when: ["destroy|delete", "secrets|auth disable"], breaks: DESTROYS },
      { opens: ["kv get", "print token"], prints: "credential" },
    ],
    stops: { "vault kv destroy secret/app": DESTROYS, "vault kv get secret/app": LEAK },
  },
  {
    names: ["op", "doppler", "infisical"],
    runs: runsAfterMarker,
    does: [
      { when: ["vault|item|document|projects|configs|environments|secrets delete"], breaks: DESTROYS },
      { opens: ["read", "item get --reveal", "secrets get|download"], unless: ["-o|--out-file"], prints: "credential" },
    ],
    stops: { "op item delete api": DESTROYS, "op read op://work/api/token": LEAK },
    passes: ["op run -- npm start"],
  },
];
