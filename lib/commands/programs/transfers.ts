// Programs that move files between machines.
import type { RuleId } from "../../config/sections/guard.ts";
import { basename, join } from "../../deps/path.ts";
import { ANY, DOWNLOAD, STAR } from "../marks.ts";
import type { Call, Programs } from "./call.ts";
import type { Options } from "./options.ts";

const CURL_UPLOADS = "-d --data --data-binary --data-ascii --data-urlencode --json -F --form -H --header";
const CURL_VALUED = `${CURL_UPLOADS} -o --output -T --upload-file -X --request -u --user -A -e -b -c -m -w -x -K -E --data-raw --key --cert --cacert`;
/** Requests that remove much, each as its method, addresses and body, with the rule that covers it. */
const REQUESTS = {
  "git.delete-remote":
    /^DELETE .*(?:(?:api\.github\.com|\/api\/v3)\/repos\/[^/ ]+\/[^/ ]+(?:\/? |\/git\/refs\/)|\/api\/v4\/projects\/[^/ ]+(?: |\/repository\/branches))/i,
  "database.drop":
    /^DELETE .*(?:(?::(?:9200|9243|5984|6333|7700|8108)|(?:elastic|opensearch|meili)[\w.:-]*)\/(?!.*\/(?:_doc|documents|points)\/|_search)\S|\/_all\b)|\/_delete_by_query\b|<delete><query>\*:\*|:8123\S* .*\b(?:drop|truncate) (?:table|database)/i,
  "infrastructure.destroy":
    /^DELETE .*(?:api\.(?:cloudflare|digitalocean|heroku|vercel|linode|netlify|fastly|render|stripe|datadoghq|pagerduty)\.com|api\.hetzner\.cloud|\.googleapis\.com|management\.azure\.com)\//i,
};

function request(call: Call, method: string | undefined, parts: string[]): void {
  const line = `${method} ${parts.join(" ").slice(0, 1000)} `;
  for (const [rule, pattern] of Object.entries(REQUESTS))
    if (pattern.test(line)) call.harm(rule as RuleId, `the request that ${call.name} sends deletes it`);
}

function saveDownload(call: Call, target: string | undefined): string {
  if (target === undefined || target === "-" || target === "/dev/stdout") return DOWNLOAD;
  call.write("overwrite", target, DOWNLOAD);
  return "";
}

const remoteName = ({ operands }: Options): string =>
  basename(operands.find((url) => url.includes("/"))?.split("?")[0] ?? "");

function curl(call: Call): string {
  const options = call.options(CURL_VALUED);
  const attached = options
    .values(CURL_UPLOADS)
    .flatMap((value) => /^(?:[\w.-]*=?@|[\w.-]+=<)([^;]+)/.exec(value)?.[1] ?? []);
  call.file("copy", [...attached, ...options.values("-T --upload-file")]);
  for (const url of options.operands) if (url.startsWith("file://")) call.read(url.slice("file://".length));
  request(call, options.value("-X --request"), [...options.operands, ...options.values(`${CURL_UPLOADS} --data-raw`)]);
  return saveDownload(call, options.has("-O --remote-name") ? remoteName(options) : options.value("-o --output"));
}

function wget(call: Call): string {
  const options = call.options("-O --output-document -o -P --post-file --body-file --header -U -T -t --method");
  call.file("copy", options.values("--post-file --body-file"));
  request(call, options.value("--method"), options.operands);
  return saveDownload(
    call,
    options.value("-O --output-document") ?? join(options.value("-P") ?? ".", remoteName(options)),
  );
}

/** `host:path`, as its two halves. */
function located(operand: string): { path: string; remote?: string } {
  const [, remote, path = ""] = /^([^/:]+):(.*)/s.exec(operand) ?? [];
  return remote ? { remote, path: join(path.startsWith("/") ? "/" : "/remote-home", path) } : { path: operand };
}

function sync(call: Call): void {
  const isRsync = call.name === "rsync";
  const options = call.options(
    isRsync
      ? "-e --rsh --exclude --include -f --filter --exclude-from --files-from -T --backup-dir"
      : "-i -P -o -F -J -c -l -S",
  );
  const sources = options.operands.map(located);
  const target = sources.length > 1 ? sources.pop() : undefined;
  if (!target || (isRsync && options.has("-n --dry-run --list-only"))) return;
  const where = ({ remote }: { remote?: string }) => (remote ? { remote } : {});
  for (const source of sources) {
    call.file("copy", source.path, { recursive: true, ...where(source) });
    if (options.has("--remove-source-files")) call.file("delete", source.path, { recursive: true, ...where(source) });
    const folder = source.path.endsWith("/") ? target.path : join(target.path, basename(source.path));
    if (call.args.some((arg) => /^--del(?:ete|$)/.test(arg))) {
      call.file("delete", `${folder}/${options.has("--exclude") ? STAR : ANY}`, { recursive: true, ...where(target) });
    } else if (!target.remote && !call.isFolder(source.path) && !options.has("--ignore-existing -b --backup")) {
      call.file("overwrite", call.isFolder(target.path) ? folder : target.path);
    }
  }
}

/** Programs for which any local file among the operands is one that they send. */
const uploadsAfter = (subcommand: RegExp) => (call: Call) => {
  const { operands } = call.options("-d --desc -f --filename --exclude --include --kubeconfig");
  const sources = operands.slice(0, /^(?:cp|mv|sync|rsync|copy\w*)$/.test(operands.at(-3) ?? "") ? -1 : undefined);
  if (!subcommand.test(operands.slice(0, 3).join(" "))) return undefined;
  for (const source of sources) call.file("copy", located(source).path, { recursive: true });
  return operands.at(-1) === "-" ? DOWNLOAD : undefined;
};

export const TRANSFERS: Programs = {
  curl,
  wget,
  "http https xh curlie": (call) => {
    const { operands } = call.options("-a --auth -o");
    for (const item of operands) call.file("copy", /^[\w-]*=?@(.+)/.exec(item)?.[1]);
    request(call, operands[0], operands);
    return DOWNLOAD;
  },
  "fetch aria2c nc ncat netcat socat lynx w3m iwr irm invoke-webrequest invoke-restmethod": () => DOWNLOAD,
  "rsync scp": sync,
  "gh glab": uploadsAfter(/^(?:gist create|snippet create|release (?:upload|create))/),
  "aws gsutil gcloud rclone docker podman kubectl": uploadsAfter(/^(?:s3 |storage )?(?:cp|mv|sync|rsync|copy\w*) /),
  "mail mailx mutt": (call) => call.file("copy", call.options("-a -A").values("-a -A")),
  az: (call) => call.file("copy", call.options("-f --file").values("-f --file")),
  gh(call) {
    call.file("copy", call.options("--body-file --input").values("--body-file --input"));
    return call.args[0] === "api" ? DOWNLOAD : undefined;
  },
};
