// Stands in for `baton mask` when that cannot run, as on a machine with no runtime. It goes by names alone.
import { disables } from "../../config/disabled.ts";
import type { Client } from "../../mod/client.ts";
import type { Question, Survey } from "../survey.ts";

/** A variable with a telling name, or the password in a URL. */
const ENTRY =
  /^[ \t#]*(?:export )?(\w+)(?:(?<=(?:pass|secret|token|key)\w*) ?= ?["']?([^\s"']{8,})|=\S*:\/\/[^\s:/]*:(\S{8,})@)/gim;
/** Long or with a digit, and no path, variable or address. */
const DISTINCTIVE = /^(?![/$]|\w+:\/\/)(?:.*\d|.{16})/;
const DOTENV = /\.env(?![^/]*(?:example|sample|template))[^/]*$/;

function valuesIn(text: string): Survey["values"] {
  return Array.from(text.matchAll(ENTRY)).flatMap(([, name = "", whole, password]): Survey["values"] => {
    const value = whole ?? password ?? "";
    return DISTINCTIVE.test(value) ? [[value, name]] : [];
  });
}

export const isDisabled = async ($: Client): Promise<boolean> => disables(await $.env.get("BATON_DISABLE"), "mask");

/** It stamps nothing, so a survey follows each call. */
export async function roughSurvey($: Client, { root, cwd, named }: Question): Promise<Survey> {
  const isOn = !(await isDisabled($));
  const paths = [...named];
  for (const folder of [root, cwd])
    for (const { name } of await $.fs.list(folder).catch(() => [])) paths.push(`${folder}/${name}`);
  const texts = [(await $.process.run(["/usr/bin/env"], { cwd: "/" })).stdout];
  for (const path of paths.filter((each) => DOTENV.test(each))) {
    // Some password managers make .env a pipe, which would wait for the user's approval.
    const info = await $.fs.stat(path).catch(() => undefined);
    if (info?.kind === "file") texts.push(await $.fs.read(path).catch(() => ""));
  }
  return { isOn, values: texts.flatMap(valuesIn), stamps: [], judged: [] };
}
