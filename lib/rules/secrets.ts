import type { Rule } from "./rule.ts";

export const SECRETS = {
  "secret.read": {
    verdict: "deny",
    about: "Printing a secret from a file, the environment or a program",
    instead: "List its names with `grep -o '^[A-Z0-9_]*=' .env`, or load it unseen with `source .env`.",
    stops: ["grep KEY .env", "echo $DEPLOY_TOKEN", "grep -r API_KEY ."],
    passes: ['T=$(grep KEY .env); ./deploy.sh "$T"', "echo ${DEPLOY_TOKEN:+set}"],
  },
  "secret.copy": {
    verdict: "ask",
    about: "Copying, packing or uploading a secret",
    instead:
      "Use it where it is, by its path or through a link such as `ln -s $PWD/.env FOLDER/`, or leave the copying to the user.",
    stops: ["scp .env web:", "cat .env > notes.txt"],
    passes: ["cp .env.example .env.test"],
  },
  "secret.commit": {
    verdict: "ask",
    about: "Staging or committing a secret",
    instead:
      "Leave it out, as with `git restore --staged FILE`, and ignore the file or read the value from the environment.",
    stops: ["git add -f .env", "rm .gitignore && git add -A", 'echo "key: $DEPLOY_TOKEN" > app.yml && git add app.yml'],
    passes: ["git add .env.example", "git add -A && git commit -m Save"],
  },
  "secret.overwrite": {
    verdict: "ask",
    about: "Overwriting, editing or deleting a secret",
    instead: "Add a line with `echo NAME=value >> .env`, or ask the user to make the change.",
    stops: ["cp .env.example .env", "rm .env.local"],
    passes: ["echo PORT=3000 >> .env"],
  },
  "prompt.credential": {
    verdict: "deny",
    about: "A prompt that holds a live-looking credential",
    instead: "Put it in a file or an environment variable, and name that instead.",
    stops: [],
    passes: [],
  },
} satisfies Record<string, Rule>;
