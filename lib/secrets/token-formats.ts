// Credentials that their issuers made recognisable.
import type { Span } from "./spans.ts";

/**
 * Each row has a name, the marks of which a token holds one, and its pattern, in which `@` stands for the mark.
 * Repeats are bounded or disjoint, so that matching takes linear time.
 */
const FORMATS = String.raw`
Anthropic key       sk-ant-                                       @[\w-]{20,}
OpenAI key          sk-proj- sk-svcacct- sk-admin- sk-or-v1-      @[\w-]{20,}
OpenAI key          sk-                                           @[A-Za-z\d]{32,}
AWS access key      AKIA ASIA AGPA AIPA ANPA AIDA AROA ANVA       @[A-Z\d]{16}\b
AWS access key      A3T                                           @[A-Z\d]{17}\b
GitHub token        ghp_ gho_ ghu_ ghs_ ghr_ github_pat_          @\w{30,}
GitLab token        glpat- glptt- glrt- gldt-                     @[\w-]{20,}(?:\.[\w-]+){0,2}
Slack token         xox                                           @[abeoprs]-[\w-]{10,}
Slack token         xapp-                                         @[\w-]{10,}
Slack webhook       hooks.slack.com/                              @(?:services|workflows|triggers)/[\w/]{15,}
Discord webhook     .com/api/webhooks/                            discord(?:app)?@\d+/[\w-]{20,}
Google key          AIza                                          @[\w-]{35}
Google key          GOCSPX-                                       @[\w-]{20,}
Google key          ya29.                                         @[\w.-]{30,}
Stripe key          sk_live_ sk_test_ rk_live_ rk_test_ whsec_    @[A-Za-z\d]{16,}
npm token           npm_                                          @(?!config_|package_|lifecycle_)\w{36}\b
PyPI token          pypi-Ag                                       @[\w-]{40,}
Hugging Face token  hf_                                           @[A-Za-z\d]{30,}
SendGrid key        SG.                                           @[\w-]{16,128}\.[\w-]{16,}
Shopify token       shpat_ shpca_ shppa_ shpss_                   @[A-Za-z\d]{32,}
Linear key          lin_api_                                      @\w{32,}
1Password token     ops_ey                                        @[\w+/=-]{60,}
Vault token         hvs. hvb. hvr.                                @[\w-]{24,}
Docker token        dckr_pat_ dckr_oat_                           @[\w-]{20,}
age key             AGE-SECRET-KEY-1                              @[A-Z\d]{50,}
Telegram token      :AA                                           (?:bot)?\d{8,10}@[\w-]{32,}
Azure secret        Q~                                            [\w~.]{3}\d@[\w~.-]{31,34}
Doppler token       dp.pt. dp.st. dp.ct. dp.sa.                   @[\w.-]{40,}
Sentry token        sntrys_ sntryu_                               @[\w+/=]{40,}
Tailscale key       tskey-                                        @[a-z]{3,10}-[\w-]{30,}
Supabase key        sb_secret_                                    @[\w-]{20,}
PlanetScale key     pscale_tkn_ pscale_pw_ pscale_oauth_          @[\w.-]{30,}
service token       doo_v1_ dop_v1_ dor_v1_ gsk_ xai- pplx- r8_   @[A-Za-z\d]{30}[\w=-]*
service token       sbp_ ntn_ figd_ glsa_ glc_ dapi ATATT         @[A-Za-z\d]{30}[\w=-]*
service token       vcp_ vci_ vck_ vca_ vcr_                      @[A-Za-z\d]{30}[\w=-]*
JSON Web Token      .eyJ                                          eyJ[\w-]{8,2000}@[\w-]{8,}\.[\w-]*`;

/** A token starts a word, or follows an escaped line end, a URL escape or a terminal's colour code. */
const TOKEN_START = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}|\[[\d;]{0,12}m))`;

interface Format {
  name: string;
  marks: string[];
  source: string;
  pattern?: RegExp;
}

let formats: Format[] | undefined;

function formatOf(row: string): Format {
  const [name = "", marks = "", source = ""] = row.split("  ").filter(Boolean);
  return { name, marks: marks.trim().split(" "), source: source.trim() };
}

/** Whether or not they look live. A pattern is compiled only for a text that holds one of its marks. */
export function findTokens(text: string): Span[] {
  // Every token has such a run, and most short texts have none.
  if (!/[\w-]{15}/.test(text)) return [];
  formats ??= FORMATS.trim().split("\n").map(formatOf);
  const spans: Span[] = [];
  for (const format of formats) {
    const { name, marks, source } = format;
    if (!marks.some((mark) => text.includes(mark))) continue;
    format.pattern ??= new RegExp(
      TOKEN_START + source.replace("@", `(?:${marks.join("|").replaceAll(".", "\\.")})`),
      "g",
    );
    for (const { index, 0: token } of text.matchAll(format.pattern))
      spans.push({ start: index, end: index + token.length, name });
  }
  return spans;
}
