// Usage: bun offline.ts COMMAND...
// Runs the command in a network namespace that has only loopback, where the system allows one.
import { spawnSync } from "node:child_process";

const unshare = ["unshare", process.getuid() === 0 ? "-n" : "-rn"];
const exec = (argv) => spawnSync(argv[0], argv.slice(1), { stdio: "inherit" }).status ?? 1;

export const canGoOffline = () => spawnSync(unshare[0], [unshare[1], "true"]).status === 0;

/** What `ip link set lo up` does, for machines without iproute2. */
async function raiseLoopback() {
  const { dlopen, ptr } = await import("bun:ffi");
  const { socket, ioctl } = dlopen("libc.so.6", {
    socket: { args: ["int", "int", "int"], returns: "int" },
    ioctl: { args: ["int", "u64", "ptr"], returns: "int" },
  }).symbols;
  const [AF_INET, SOCK_DGRAM, SIOCSIFFLAGS, IFF_UP] = [2, 2, 0x8914, 1];
  const request = Buffer.alloc(40);
  request.write("lo");
  request.writeUInt16LE(IFF_UP, 16);
  if (ioctl(socket(AF_INET, SOCK_DGRAM, 0), SIOCSIFFLAGS, ptr(request)) !== 0) throw new Error("cannot raise loopback");
}

if (import.meta.main) {
  const argv = process.argv.slice(2);
  if (argv[0] === "inside") {
    await raiseLoopback();
    process.exit(exec(argv.slice(1)));
  }
  process.exit(exec(canGoOffline() ? [...unshare, process.execPath, import.meta.filename, "inside", ...argv] : argv));
}
