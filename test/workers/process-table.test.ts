import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { listFamilies, listProcesses, MARKER, residentBytes } from "../../lib/system/processes/process-table";

test.runIf(existsSync("/bin/ps"))("without /proc, `ps` gives a process's family, run and memory", async () => {
  const env = { PATH: process.env.PATH, PADDING: "x".repeat(5000), [MARKER]: "k7mw_1" };
  const child = spawn("sleep", ["600"], { env, detached: true });
  onTestFinished(() => void child.kill());
  if (process.platform === "linux") vi.spyOn(process, "platform", "get").mockReturnValue("freebsd");
  onTestFinished(() => void vi.restoreAllMocks());

  const family = { pid: child.pid, parent: process.pid, group: child.pid, kilobytes: expect.any(Number) };
  expect(await listProcesses()).toContainEqual({ ...family, run: "k7mw_1" });
  const row = (await listFamilies()).find(({ pid }) => pid === child.pid);
  expect(row).toEqual(family);
  expect(residentBytes(row)).toBeGreaterThan(0);
});
