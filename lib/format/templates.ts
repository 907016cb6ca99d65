// A template is not the language that its ending names, and that language's formatter can change what it renders.
import { extname } from "../deps/path.ts";
import { type EditedFile, pathInProject } from "./edited-file.ts";

/** A formatter that takes these endings knows their tags. */
const OWN_SYNTAX =
  /\.(?:vue|svelte|astro|h?eex|j2|jinja2?|twig|erb|ejs|njk|liquid|mustache|(?:go)?te?mpl|gohtml|tpl|php|cshtml|razor)$/i;
const HANDLEBARS = /\.(?:hbs|handlebars)$/i;

/** Of Go, Jinja, Django, Liquid, ERB, EJS, PHP, FreeMarker and Smarty. `${{` is GitHub's, and plain YAML. */
const TAG = /(?<!\$)\{\{|\{%|\{#\s|<%|<\?(?:php|=)|<#\w|\{(?:if|foreach) \$/;
/** Go's other delimiters, Angular's and Blade's control flow, and the boxes and tabs of MkDocs. */
const DIALECTS = [
  /\[\[-? *\.\w/,
  /^[ \t]*@(?:if|for|foreach|switch|defer) ?\(.*\r?\n\s*</m,
  /^[ \t]*(?:!!!|\?\?\?\+?|===) ["\w]/m,
];
/** In source code, the braces of a tag also mean other things. These seldom do. */
const TAG_LINE = /^[ \t]*(?:\{%.*%\}|<%.*%>|\{\{(?:- .*|[#/]\w.*| ?(?:if|range|end|define)\b.*)\}\})[ \t]*\r?$/m;
const PLACEHOLDER = /(?<![=$])\{\{-? ?\.?[a-z_][\w.]* ?(?:\|[^{}\n]*)?-?\}\}|<%=/i;

const JSON_STRING = /"(?:[^"\\\n]|\\.)*"/g;
const MARKDOWN_CODE = /^[ \t]*(```|~~~)[\s\S]*?^[ \t]*\1|`[^`\n]*`/gm;

const withoutJsonStrings = (text: string): string => text.replace(JSON_STRING, "");
const withoutCode = (text: string): string => text.replace(MARKDOWN_CODE, "");
const whole = (text: string): string => text;

/** The languages that have no use of their own for a tag, with the part of a file in which one counts. */
const MARKUP: [endings: string[], part: (text: string) => string][] = [
  [[".html", ".htm", ".xml", ".yaml", ".yml", ".toml", ".sql", ".css", ".scss", ".less", ".pcss", ".postcss"], whole],
  [[".json", ".jsonc", ".json5"], withoutJsonStrings],
  [[".md", ".markdown"], withoutCode],
];

export function isTemplate(file: EditedFile, text: string): boolean {
  const path = pathInProject(file);
  if (OWN_SYNTAX.test(path)) return false;
  // Cookiecutter and Copier put tags in the names of folders.
  if (HANDLEBARS.test(path) || /\{\{.*\}\}/.test(path)) return true;
  const ending = extname(path).toLowerCase();
  const part = MARKUP.find(([endings]) => endings.includes(ending))?.[1];
  if (part) return [TAG, ...DIALECTS].some((sign) => sign.test(text) && sign.test(part(text)));
  return TAG_LINE.test(text) || (/\/_?templates?\//i.test(path) && PLACEHOLDER.test(text));
}
