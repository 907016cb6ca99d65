// The keychain and the property lists of macOS.
import type { Call } from "../call.ts";
import type { Program } from "../program.ts";

const LEAK = "secret.read";
const OUTSIDE = "overwrite.outside";

const editsLast = (call: Call) => call.file("edit", call.args.at(-1));
const editsDomain = (call: Call) =>
  call.file(
    "edit",
    call
      .options()
      .operands.slice(1, 2)
      .filter((domain) => domain.includes("/")),
  );

export const MACOS: Program[] = [
  {
    names: ["security"],
    does: [
      { opens: ["dump-keychain", "find-*-password -w"], prints: "credential" },
      // With -g, the password goes to stderr.
      { opens: ["find-*-password -g"], follow: (call) => call.shell.print(call.credential()) },
      { opens: ["export"], unless: ["-t=certs|-t=pubKeys"], prints: "credential" },
      {
        opens: ["delete-keychain|delete-identity|delete-*-password"],
        breaks: "secret.overwrite",
      },
    ],
    stops: {
      "security find-generic-password -s api -w": LEAK,
      "security delete-keychain login.keychain": "secret.overwrite",
    },
    passes: ["security list-keychains", "T=$(security find-generic-password -s api -w)"],
  },
  {
    names: ["launchctl"],
    does: [{ opens: ["getenv"], prints: ({ shell, args }) => shell.scope.get(args[1] ?? "").join("") }],
    stops: { "launchctl getenv DEPLOY_TOKEN": LEAK },
  },
  {
    names: ["plutil"],
    does: [
      { with: ["-replace|-insert|-remove"], follow: editsLast },
      { with: ["-p|-extract|-convert"], prints: (call) => call.read(call.args.at(-1) ?? "") },
    ],
    stops: { "plutil -p ~/.aws/credentials": LEAK, "plutil -remove Label /Library/LaunchDaemons/a.plist": OUTSIDE },
  },
  {
    names: ["plistbuddy"],
    does: [{ with: ["set*|add*|delete*|clear*|merge*"], follow: editsLast }],
    stops: { "/usr/libexec/PlistBuddy -c 'Set :Label b' /Library/LaunchDaemons/a.plist": OUTSIDE },
  },
  {
    names: ["defaults"],
    does: [
      { opens: ["write|delete|import"], follow: editsDomain },
      // The client's managed settings.
      { opens: ["write|delete|import *com.anthropic.claudecode*"], breaks: "baton.change" },
    ],
    stops: { "defaults write com.anthropic.claudecode disableAllHooks -bool true": "baton.change" },
    passes: ["defaults write com.apple.dock autohide -bool true"],
  },
];
