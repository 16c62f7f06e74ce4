import { expect, test } from "vitest";
import { serveHere } from "../support/agents";

test("an export masks whatever a profile's `env` gave a worker, unless it is a path or a commit", async () => {
  const kept = { TOOLCHAIN: "/opt/toolchains/current", REVISION: "a1".repeat(20) };
  const env = { DATABASE: "postgres://sésame@db", REPLICA: "postgres://sésame@db-hush", ...kept };
  const names = Object.keys(env);
  const command = `echo ${names.map((name) => `$${name}`).join(" ")}`;
  const board = await serveHere({ profiles: { agent: { command, env: names } } }, env);
  const { swarmId: id } = await board.runCard({ prompt: "Print." });
  for (const format of ["json", "csv"]) {
    const text = await (await board.api.exportSwarm({ id, format })).text();
    expect(text).toContain(`[secret] [secret] ${kept.TOOLCHAIN} ${kept.REVISION}`);
    expect(text).not.toMatch(/postgres|hush/);
  }
});
