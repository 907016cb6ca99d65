import { expect, test } from "vitest";
import { relationOf } from "../../lib/handoff/task/same-task.ts";

const work = (request, edited = [], more = {}) => ({
  requests: [request].flat(),
  account: "",
  edited,
  read: [],
  names: [],
  tasks: [],
  ...more,
});
const names = (prefix) => Array.from({ length: 12 }, (_, n) => `${prefix}Name${n}`);
const RETRIES = work("Add retries to the uploader. Touch no file but upload.js", ["src/upload.js", "CHANGELOG.md"], {
  account: "Retries work, with exponential backoff.",
  tasks: ["Cap the delay"],
  names: names("retry"),
});

test.each([
  ["a go-ahead", work("carry on", ["a.js", "b.js", "c.js", "d.js"])],
  ["a chore", work("commit and push")],
  ["the same file", work("Log each attempt", ["src/upload.js"])],
  ["that file's tests", work("Cover timeouts and dropped sockets", ["test/upload.test.js"])],
  ["an open task", work("Add a ceiling", ["src/limits.js"], { tasks: ["Cap the delay"] })],
  ["the same subject", work("Document the retry options", ["docs/options.md"])],
  ["a word from Claude's reply", work("Make the backoff configurable", ["src/config.js"])],
  ["words that point back", work("Add a metric for it too", ["src/metrics.js"])],
  ["a requirement", work("the customer wants semicolons", ["src/csv.js"])],
  ["a requirement on its subject", work("The backoff should stop at a minute", ["src/limits.js"])],
  ["words that fit any task", work("Fix the failing tests", ["test/setup.js"])],
  ["another language", work("Bitte auch eine Obergrenze einbauen", ["src/limits.js"])],
  ["the same code elsewhere", work("Add a progress bar", ["src/bar.js"], { names: names("retry") })],
  ["its documentation", work("Write a guide for operators", ["docs/guide.md"], { read: ["src/upload.js"] })],
  ["a pick from a list", work("2 sounds best", ["a.js", "b.js", "c.js", "d.js"])],
  [
    "a new file beside one that it reread",
    work("Add a circuit breaker", ["src/breaker.js"], { read: ["src/upload.js"] }),
  ],
  ["a quick question", work("what does git rerere do?")],
  ["another approach", work("Forget that approach, use streams", ["src/upload.js"])],
  ["another fault", work("Something else is wrong: the last chunk is dropped", ["src/upload.js"])],
  ["a greeting", work("hi")],
  ["the next piece, in other files", work("OK, now add a progress bar", ["a.js", "b.js", "c.js", "d.js"])],
  ["a fault of Claude's", work("Fix the flicker you introduced in the dialog", ["ui/dialog.js"])],
  ["a numbered step", work("Implement step 2, the webhooks", ["server/events.js"])],
  ["a broken build", work("The build is broken, fix it", ["tsconfig.json"])],
  ["type errors", work("Fix the type errors", ["a.d.ts", "b.ts", "c.ts", "d.ts"])],
])("the task carries over after %s", (_name, now) => expect(relationOf(now, RETRIES)).not.toBe("other"));

test.each([
  ["a requirement on another subject", work("The API should read its port from the environment", ["api/server.js"])],
  ["a lack elsewhere", work("The README needs a deployment section for operators", ["README.md"])],
  ["a typo elsewhere", work("Fix the typo in the README", ["README.md"])],
  ["a task with no edits yet", work("Migrate the login to OAuth")],
  ["a study of something else", work("How does billing verify signatures?", [], { read: ["a", "b", "c", "d"] })],
  ["one line in a shared file", work("Add rate limiting to the login", ["src/upload.js", "limiter.js", "login.js"])],
  ["a number that picks nothing", work("3 users report that password reset mails never arrive", ["mail.js"])],
  ["a report of a fault", work("Login crashes on Safari when cookies are blocked", ["login.js"])],
  ["other code altogether", work("the header overlaps the menu", ["src/menu.js"], { names: names("menu") })],
  ["a pronoun of its own", work("Fix the typo in the README, it says teh", ["README.md"])],
  [
    "a word that only sounds like the rest",
    work("Migrate the REST API to OAuth instead of passwords", ["src/auth.js"]),
  ],
  ["a file of the same name elsewhere", work("Speed up the avatar resizing", ["admin/upload.js"])],
  ["a shared changelog", work("Add a dark theme", ["src/theme.css", "CHANGELOG.md"])],
  ["a chore and then new work", work(["commit this", "Now migrate the login to OAuth"], ["src/auth.js"])],
  ["a commit and then an addition", work(["commit this", "Now add a dark theme"], ["src/theme.css"])],
  ["a feature that is broken", work("The password reset is broken, fix it", ["src/reset.js"])],
  ["a command with a number", work("/discuss-phase 14", ["plans/sharing.md"])],
  ["the user's saying so", work("New task: log the size", ["src/upload.js"])],
  ["many other files, in any language", work("Anmeldung auf OAuth umstellen", ["a.js", "b.js", "c.js", "d.js"])],
])("the task is set aside after %s", (_name, now) => expect(relationOf(now, RETRIES)).toBe("other"));

test("a context that carries out what the one before it studied goes on with that", () => {
  const study = work("Design the invoice export", ["docs/export.md"]);
  const now = work("/execute-plan", ["a.js", "b.js", "c.js", "d.js"]);
  expect(relationOf(now, study)).toBe("other");
  expect(relationOf({ ...now, read: ["docs/export.md"] }, study)).toBe("unclear");
});
