import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { totalmem } from "node:os";
import { dirname, join, relative } from "node:path";

/** In bytes. */
export interface Reading {
  total: number;
  available: number;
}

/*
 * Node's own figures will not do. On Linux `process.availableMemory()` sees no limit of a cgroup above the process's
 * own, and takes the cgroup's file cache for used. On macOS it counts only pages that hold nothing at all.
 */

const VERSIONS = [
  {
    member: /^\d+:(?:[^:\n]*,)?memory(?:,[^:\n]*)?:(.*)$/m,
    mount: /^(?:\S+ ){3}(\S+) (\S+) .* - cgroup \S+ \S*\bmemory\b/m,
    limits: ["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    reclaimable: /^total_(?:in)?active_file (\d+)/gm,
  },
  {
    member: /^0::(.*)$/m,
    mount: /^(?:\S+ ){3}(\S+) (\S+) .* - cgroup2 /m,
    // Past `memory.high` nothing is killed, but all is slowed to a crawl.
    limits: ["memory.max", "memory.high"],
    usage: "memory.current",
    reclaimable: /^(?:(?:in)?active_file|slab_reclaimable) (\d+)/gm,
  },
];

type Cgroup = (typeof VERSIONS)[number] & { dir: string };

/** Gives nothing on a system that does not say. */
export function memoryGauge(): () => Reading | undefined {
  return process.platform === "darwin" ? readOnMac : linuxMemoryGauge("/");
}

/** The tightest of the machine and each cgroup that this process is in. `root` has `proc` and `sys`. */
export function linuxMemoryGauge(root: string): () => Reading | undefined {
  const cgroups = findCgroups(root);
  return () => {
    const meminfo = read(join(root, "proc/meminfo"));
    const bytesOf = (name: string) => 1024 * Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(meminfo)?.[1]);
    const machine = { total: bytesOf("MemTotal"), available: bytesOf("MemAvailable") };
    if (Number.isNaN(machine.total + machine.available)) return undefined;
    const readings = [machine, ...cgroups.flatMap((cgroup) => readCgroup(cgroup, machine.total) ?? [])];
    return {
      total: Math.min(...readings.map(({ total }) => total)),
      available: Math.min(...readings.map(({ available }) => available)),
    };
  };
}

/** Finds this process's cgroup, and those above it as far as they are mounted. */
function findCgroups(root: string): Cgroup[] {
  const [memberships, mounts] = [read(join(root, "proc/self/cgroup")), read(join(root, "proc/self/mountinfo"))];
  return VERSIONS.flatMap((version) => {
    const own = version.member.exec(memberships)?.[1];
    const [, top, mountPoint] = version.mount.exec(mounts) ?? [];
    if (!own || !top || !mountPoint) return [];
    const paths = ["."];
    for (let path = relative(top, own) || "."; path !== "." && !path.startsWith(".."); path = dirname(path))
      paths.push(path);
    return paths.map((path) => ({ ...version, dir: join(root, mountPoint, path) }));
  });
}

function readCgroup({ dir, limits, usage, reclaimable }: Cgroup, machineBytes: number): Reading | undefined {
  const numberIn = (file: string) => Number.parseInt(read(join(dir, file)), 10);
  // No limit is written as "max", or as an enormous number.
  const total = Math.min(...limits.map(numberIn).filter((limit) => limit < machineBytes));
  if (!Number.isFinite(total)) return undefined;
  let used = numberIn(usage) || 0;
  for (const [, bytes] of read(join(dir, "memory.stat")).matchAll(reclaimable)) used -= Number(bytes);
  return { total, available: Math.max(0, total - Math.max(0, used)) };
}

/** The percentage by which the kernel itself judges memory pressure. */
function readOnMac(): Reading | undefined {
  try {
    const level = execFileSync("/usr/sbin/sysctl", ["-n", "kern.memorystatus_level"], { stdio: "pipe", timeout: 1000 });
    const percent = Number.parseInt(String(level), 10);
    return Number.isNaN(percent) ? undefined : { total: totalmem(), available: (totalmem() * percent) / 100 };
  } catch {
    return undefined;
  }
}

/** Which of these files exist depends on the kernel, and on the controllers that are switched on. */
function read(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}
