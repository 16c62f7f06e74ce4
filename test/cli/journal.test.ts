import { spawn } from "node:child_process";
import { once } from "node:events";
import { fstatSync, openSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { installation } from "../../lib/system/installation";
import { eventually, newUser } from "../support/server";

test("a server keeps the owner's token out of systemd's journal", async () => {
  const user = newUser();
  const journal = openSync(join(user.dir, "journal"), "a");
  const { dev, ino } = fstatSync(journal);
  const server = spawn(process.execPath, [installation.bin, "serve", "--port", "0", "--no-open"], {
    env: { ...user.env, JOURNAL_STREAM: `${dev}:${ino}` },
    stdio: ["ignore", journal, journal],
  });
  onTestFinished(() => server.kill() && once(server, "exit"));
  await eventually(() => user.read("journal")).toContain("http://");
  expect(user.read("journal")).not.toContain("token");
});
