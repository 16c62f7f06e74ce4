import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { findProgram } from "../../lib/system/find-program";
import { withAgent } from "../support/agents";
import { card, start } from "../support/board";
import { complete, inTurns } from "../support/model-server";
import { tempDir } from "../support/temp";
import { shell } from "../trust/support";

const profiles = {
  reader: { model: "local/m" },
  writer: { model: "local/m", tools: ["write"] },
  lead: { model: "local/m", tools: ["delegate"], delegates: ["writer"] },
  program: { acp: ["agent"] },
  careful: { acp: ["agent"], permissions: "edits" },
  free: { acp: ["agent"], sandbox: false },
};
const config = { endpoints: { local: { url: "http://127.0.0.1:9" } }, profiles };

describe("a command is confined", () => {
  test.each([
    ["not among commands", {}, {}, {}, undefined],
    ["not beside an agent that only reads", { profile: "reader" }, {}, {}, undefined],
    ["beside an agent that can write", { profile: "writer" }, {}, {}, true],
    ["beside one that can delegate to such an agent", { profile: "lead" }, {}, {}, true],
    ["if such an agent reviews", { review: "program" }, {}, {}, true],
    ["if the config says so", {}, { sandbox: { read: "~/a" } }, {}, { read: ["~/a"] }],
    ["not if the config says not", { profile: "writer" }, { sandbox: false }, {}, false],
    ["as its plan says, whatever the config does", {}, { sandbox: false }, { sandbox: true }, true],
  ])("%s", async (_, other, more, plan, expected) => {
    const swarm = await start(
      { cards: [card("a"), card("b", { ...other, after: "a" })], ...plan },
      { ...config, ...more },
    );
    expect(swarm.job("a").run.profile.sandbox).toEqual(expected);
  });
});

test("a confined agent program is allowed everything, unless its profile says otherwise", async () => {
  const cards = [
    ...["program", "careful", "free"].map((profile) => card(profile, { profile })),
    card("own", { profile: "free", sandbox: true }),
  ];
  const swarm = await start({ cards }, config);
  expect(cards.map(({ key }) => swarm.job(key).run.profile.permissions)).toEqual(["all", "edits", "edits", "all"]);
});

test("only the owner sets it, and a faulty one is refused with its key", async () => {
  const { api, server } = await withAgent(() => "Done.");
  const agent = createClient({ url: server.url, token: (await api.createToken({ name: "bot", role: "agent" })).token });
  for (const plan of [{ sandbox: false, cards: [{ prompt: "Go." }] }, { cards: [{ prompt: "Go.", sandbox: true }] }])
    await expect(agent.createSwarm({ plan: { profile: "agent", ...plan } })).rejects.toThrow(
      'Only the owner may set "sandbox"',
    );
  const faulty = (sandbox) => api.createSwarm({ plan: { sandbox, cards: [{ run: "true" }] } });
  await expect(faulty({ network: ["https://example.com/x"] })).rejects.toThrow("with no scheme or path");
  await expect(faulty({ netwrok: [] })).rejects.toThrow("network");
});

describe("with no working sandbox", () => {
  async function boardWith(bwrap, profile = { tools: ["shell"] }) {
    const bin = tempDir();
    if (bwrap) writeFileSync(join(bin, "bwrap"), bwrap, { mode: 0o755 });
    const script = profile.tools.includes("shell")
      ? inTurns(shell("echo ran"), ({ last }) => complete(last))
      : () => "Done.";
    return Object.assign(await withAgent(script, { profile, env: { PATH: bin } }), { bin });
  }

  test("a card is blocked before its model is asked, and goes on once there is one", async () => {
    const board = await boardWith(undefined);
    const blocked = await board.runCard();
    expect([blocked.waitingOn.text, board.model.requests]).toEqual([
      expect.stringMatching(/apt-get install bubblewrap.*sandbox: false/),
      [],
    ]);
    symlinkSync(findProgram("bwrap", "/", process.env), join(board.bin, "bwrap"));
    await board.api.retryCard({ id: blocked.id });
    expect(await board.rested(blocked)).toMatchObject({ status: "done", attempts: 1 });
  });

  test("so is one whose only process is an MCP server", async () => {
    const options = { profile: { tools: ["write", "web"] }, mcpServers: { web: { command: ["web"] } } };
    const board = await withAgent(() => "Done.", { ...options, env: { PATH: tempDir() } });
    expect(await board.runCard()).toMatchObject({
      status: "blocked",
      waitingOn: { text: expect.stringContaining("bubblewrap") },
    });
  });

  test("one that is broken says why, and the line in the config goes without", async () => {
    const board = await boardWith("#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1");
    const blocked = await board.runCard();
    expect(blocked.waitingOn.text).toContain("setting up uid map");
    board.configure({ ...board.config, sandbox: false });
    await board.api.retryCard({ id: blocked.id });
    expect((await board.rested(blocked)).handoff.summary).toBe("Exit code 0.\nran");
  });

  test("an agent that starts no process needs none", async () => {
    expect((await (await boardWith(undefined, { tools: ["write"] })).runCard()).status).toBe("done");
  });
});
