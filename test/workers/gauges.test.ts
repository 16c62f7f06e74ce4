import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { size } from "../../lib/board/fields";
import { linuxMemoryGauge } from "../../lib/system/free-memory";
import { systemGauges } from "../../lib/system/gauges";
import { GB, MB } from "../support/gauges";
import { tempDir } from "../support/temp";

const MEMINFO = "MemTotal:       16777216 kB\nMemFree:         1048576 kB\nMemAvailable:   12582912 kB\n";
const V2 = "30 23 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";

function readOn(files) {
  const root = tempDir();
  for (const [name, content] of Object.entries({ "proc/meminfo": MEMINFO, ...files })) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), `${content}\n`);
  }
  return linuxMemoryGauge(root)();
}

test("with no cgroup limit, what is available is the kernel's own estimate", () => {
  const files = { "proc/self/cgroup": "0::/a", "proc/self/mountinfo": V2, "sys/fs/cgroup/a/memory.max": "max" };
  expect(readOn(files)).toEqual({ total: 16 * GB, available: 12 * GB });
});

test("the limit of a cgroup above counts, and its file cache counts as free", () => {
  const reading = readOn({
    "proc/self/cgroup": "0::/slice/service",
    "proc/self/mountinfo": V2,
    "sys/fs/cgroup/slice/service/memory.max": 4 * GB,
    "sys/fs/cgroup/slice/service/memory.current": GB,
    "sys/fs/cgroup/slice/memory.max": "max",
    "sys/fs/cgroup/slice/memory.high": 8 * GB,
    "sys/fs/cgroup/slice/memory.current": 8 * GB,
    "sys/fs/cgroup/slice/memory.stat": `anon ${5 * GB}\nfile ${3 * GB}\ninactive_file ${GB}\nactive_file ${GB}`,
  });
  expect(reading).toEqual({ total: 4 * GB, available: 2 * GB });
});

test("a container on the first version of cgroups has its own mounted at the top", () => {
  const reading = readOn({
    "proc/self/cgroup": "5:cpu,cpuacct:/docker/abc\n4:memory:/docker/abc\n0::/",
    "proc/self/mountinfo": [
      "33 32 0:30 /docker/abc /sys/fs/cgroup/cpu ro - cgroup cgroup rw,cpu,cpuacct",
      "36 32 0:33 /docker/abc /sys/fs/cgroup/memory ro master:9 - cgroup cgroup rw,memory",
    ].join("\n"),
    "sys/fs/cgroup/memory/memory.limit_in_bytes": 2 * GB,
    "sys/fs/cgroup/memory/memory.usage_in_bytes": 2 * GB,
    "sys/fs/cgroup/memory/memory.stat": `inactive_file 1\ntotal_inactive_file ${GB / 2}\ntotal_active_file ${GB / 2}`,
  });
  expect(reading).toEqual({ total: 2 * GB, available: GB });
});

test("a system that does not say gives no reading", () => {
  expect(readOn({ "proc/meminfo": "" })).toBeUndefined();
});

test("this machine tells of its memory, its disk and a directory", async () => {
  const [gauges, dir] = [systemGauges(), tempDir()];
  writeFileSync(join(dir, "file"), crypto.getRandomValues(new Uint8Array(65_536)));
  for (const { total, available } of [gauges.memory(), gauges.disk(dir)]) {
    expect(available).toBeGreaterThan(0);
    expect(total).toBeGreaterThanOrEqual(available);
  }
  expect(await gauges.sizeOf(dir)).toBeGreaterThanOrEqual(65_536);
  expect([gauges.disk(join(dir, "none")), await gauges.sizeOf(join(dir, "none"))]).toEqual([undefined, undefined]);
});

test.each([
  ["1GB", GB],
  ["512 MiB", 512 * MB],
  ["1.5g", 1.5 * GB],
  ["1,5 Gb", 1.5 * GB],
  ["2Gi", 2 * GB],
  [GB, GB],
  [0, 0],
  ["0", 0],
  ["0GB", 0],
])("%j is a size", (written, bytes) => {
  expect(size.parse(written)).toBe(bytes);
});

test.each(["lots", "10%", "-1GB", "1GB 2MB", "", 512, -1, true])("%j is not a size", (written) => {
  expect(size.safeParse(written).error.issues[0].message).toMatch("must be a size with its unit, such as 512MB");
});
