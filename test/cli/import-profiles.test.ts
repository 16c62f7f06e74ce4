import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadConfig } from "../../lib/config/load";
import { modelThat } from "../support/agents";
import { complete } from "../support/model-server";
import { HERMES, SUBAGENT } from "../support/profile-files";
import { newUser, serve } from "../support/server";
import { say } from "./say";

test("with no server, a folder is shown, and written only with --yes", async () => {
  const user = newUser();
  writeFileSync(user.home.config, "\ufeff# Mine.\r\n", "utf16le");
  user.write(".claude/agents/team/reviewer.md", SUBAGENT);
  const run = (...args) => say(user, "profiles", "import", ".claude/agents", user.write("h.yaml", HERMES), ...args);
  const printed = await run("--print");
  expect(printed).toMatchObject({ code: 0, stdout: expect.stringMatching(/\+ {2}reviewer:.*--allow-commands/s) });
  expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining("Add --yes") });
  expect(loadConfig(user.home.config).config).toEqual({});

  const written = await run("--yes", "--json", "--allow-commands");
  expect(JSON.parse(written.stdout)).toMatchObject({ written: true });
  expect(loadConfig(user.home.config).config.profiles.reviewer.check).toBe("./lint.sh");
  const text = readFileSync(user.home.config, "utf16le");
  expect(text).toMatch(/^\ufeff# Mine.\r\n/);
  expect(text + printed.stdout + written.stdout + written.stderr).not.toContain("SECRET");
});

test("only the owner imports, only onto the config that was previewed, and the profile then works", async () => {
  const model = await modelThat(() => complete("Explored."));
  const board = await serve();
  const text = `model: { default: m, base_url: "${model.url}" }\nagent_profiles: { explorer: { toolsets: [file] } }`;
  const files = [{ name: "config.yaml", text }];
  const { version } = await board.api.previewProfileImport({ files });
  const { token } = await board.api.createToken({ name: "bot", role: "agent" });
  for (const path of ["import", "import/preview"]) {
    const request = { method: "POST", headers: { Authorization: `Bearer ${token}` }, body: JSON.stringify({ files }) };
    expect((await fetch(`${board.url}/api/config/${path}`, request)).status).toBe(403);
  }
  await expect(board.api.importProfiles({ files, version: "old" })).rejects.toMatchObject({ code: "wrong_state" });
  await board.api.importProfiles({ files, version });
  const swarm = await board.api.createSwarm({ plan: { cards: [{ prompt: "Go.", profile: "explorer" }] }, wait: 60 });
  expect(swarm.cards[0].handoff.summary).toBe("Explored.");
});
