// An npm registry on loopback that serves Baton's dependencies out of this checkout's node_modules.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { CHECKOUT } from "../support/machine.ts";

const readJson = (path) => JSON.parse(readFileSync(join(CHECKOUT, path), "utf8"));

function pack(path) {
  const folder = join(CHECKOUT, path);
  const tar = execFileSync("tar", ["-cf", "-", "--hard-dereference", "-C", dirname(folder), basename(folder)], {
    maxBuffer: 1e9,
  });
  const tarball = Bun.gzipSync(tar, { level: 0 });
  const integrity = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;
  return { manifest: readJson(`${path}/package.json`), tarball, integrity };
}

/** `manifest` and `lock` are the checkout's, less what this registry does not have. */
export function startRegistry() {
  const lock = readJson("package-lock.json");
  const { devDependencies, ...manifest } = readJson("package.json");
  const packages = new Map();
  for (const [path, entry] of Object.entries(lock.packages)) {
    if (!path) delete entry.devDependencies;
    else if (entry.dev || !existsSync(join(CHECKOUT, path))) delete lock.packages[path];
    else {
      const packed = pack(path);
      packages.set(packed.manifest.name, packed);
      entry.integrity = packed.integrity;
    }
  }
  const isServed = ([name]) => packages.has(name);
  for (const entry of [...Object.values(lock.packages), ...Array.from(packages.values(), (each) => each.manifest)]) {
    entry.optionalDependencies &&= Object.fromEntries(Object.entries(entry.optionalDependencies).filter(isServed));
  }

  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch(request) {
      const [name, file] = decodeURIComponent(new URL(request.url).pathname.slice(1)).split("/-/");
      if (!packages.has(name)) return Response.json({}, { status: 404 });
      const { manifest, tarball, integrity } = packages.get(name);
      if (file) return new Response(tarball);
      const dist = { integrity, tarball: `${server.url}${name}/-/${basename(name)}-${manifest.version}.tgz` };
      return Response.json({
        name,
        "dist-tags": { latest: manifest.version },
        versions: { [manifest.version]: { ...manifest, dist } },
      });
    },
  });
  return { manifest, lock, env: { NPM_CONFIG_REGISTRY: server.url.href }, stop: () => server.stop(true) };
}
