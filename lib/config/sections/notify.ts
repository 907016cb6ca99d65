import * as z from "../../deps/zod.ts";
import { textLike } from "../../text/shapes.ts";
import { type Setting, setting, wholeNumber } from "../setting.ts";

function choice<const Name extends string>(about: string, names: [Name, ...Name[]]): Setting<Name> {
  const expects = `one of ${names.map((name) => `"${name}"`).join(", ")}`;
  return { about, default: names[0], schema: () => z.oneOf(names), expects, inProject: "never" };
}

export const notify = {
  afterSeconds: wholeNumber("How long a turn must take for its end to be announced.", 30, 0),
  channel: choice("How notices reach this terminal or desktop.", [
    "auto",
    "osc9",
    "osc99",
    "osc777",
    "desktop",
    "bell",
    "none",
  ]),
  webhook: setting<string>({
    about: "An ntfy topic, or a Slack or Discord webhook, that gets each notice too.",
    default: "",
    schema: () => textLike(/^\s*(?:[Hh][Tt]{2}[Pp][Ss]?:\/\/\S+\s*)?$/),
    expects: "an address that starts with https:// or http://",
    inProject: "never",
  }),
  webhookFormat: choice("The service behind the webhook, where its address does not show it.", [
    "auto",
    "ntfy",
    "slack",
    "discord",
  ]),
};
