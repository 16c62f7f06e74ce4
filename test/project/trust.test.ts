import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { Untrusted } from "../../lib/board/project-trust";
import { tempDir } from "../support/temp";
import { boardWithProject, PROJECT, trustedBoard, UNTRUSTED } from "./support";

const PLAN = { cards: [{ run: "true" }] };
const PROMPTED = { profiles: { coder: { agent: "claude", promptFile: "agents/coder.md" } } };

test("a change to a prompt file needs trust again, and only what was shown is trusted", async () => {
  const board = await trustedBoard(PROMPTED, {}, { "agents/coder.md": "Be kind.\n" });
  const prompt = async () => (await board.api.listProfiles({})).profiles[0].prompt;
  board.repo.write("agents/coder.md", "Be kind.\nBe \x1b[8mquiet\u202e.\n");
  const refusal = await board.go(PLAN).catch((error) => error);
  expect([refusal instanceof Untrusted, refusal.root]).toEqual([true, board.repo.dir]);
  const { status, changes, digest } = await board.api.getProject({});
  expect([status, await prompt()]).toEqual(["changed", "Be kind."]);
  expect(changes).toEqual([{ path: "agents/coder.md", diff: " Be kind.\n+Be \\u{1b}[8mquiet\\u{202e}." }]);

  board.repo.write("agents/coder.md", "Be brief.\n");
  await expect(board.api.trustProject({ digest })).rejects.toThrow("has changed since it was shown");
  await board.trust();
  await board.restart();
  expect([(await board.go(PLAN)).status, await prompt()]).toEqual(["done", "Be brief."]);
});

test("taking it away is a change too, whether it is deleted or made a plan", async () => {
  const board = await trustedBoard();
  board.edit(PLAN);
  await expect(board.go(PLAN)).rejects.toThrow(UNTRUSTED);
  rmSync(join(board.repo.dir, "muster.yaml"));
  await expect(board.go(PLAN)).rejects.toThrow(UNTRUSTED);
  expect((await board.trust()).status).toBe("none");
  expect(await board.go(PLAN)).toMatchObject({ status: "done", check: null });
});

test("trust is for one checkout, by whatever path, and an archive does not carry it", async () => {
  const [board, other] = [await trustedBoard(), await boardWithProject()];
  const link = join(tempDir(), "link");
  symlinkSync(board.repo.dir, link);
  const swarm = await board.go({ ...PLAN, dir: link });
  expect(swarm.check).toBe(PROJECT.check);
  await expect(board.go({ ...PLAN, dir: other.repo.dir })).rejects.toThrow(UNTRUSTED);
  await other.api.importArchive({
    archive: JSON.parse(await (await board.api.exportSwarm({ id: swarm.id })).text()),
    allowCommands: true,
  });
  expect((await other.api.getProject({ dir: board.repo.dir })).status).toBe("untrusted");
});

test("what a profile gets beyond its commands is spelt out, however it was written", async () => {
  const board = await boardWithProject();
  const anchor = "x-a: &a { sandbox: false, env: [NPM_TOKEN], proxy: 'http://proxy.example' }";
  board.repo.write("muster.yaml", `${anchor}\nprofiles:\n  coder: { <<: *a, command: ls }\n`);
  expect((await board.api.getProject({})).grants).toEqual([
    'The profile "coder" runs with no sandbox.',
    'The profile "coder" gets your NPM_TOKEN.',
    'The profile "coder" sends its requests through http://proxy.example.',
  ]);
});

test("a byte-order mark and other line endings are no change, and an empty file sets nothing", async () => {
  const board = await trustedBoard();
  board.repo.write("muster.yaml", `\uFEFF${stringify(PROJECT).replaceAll("\n", "\r\n")}`);
  expect((await board.api.getProject({})).status).toBe("trusted");
  board.repo.write("muster.yaml", "");
  await board.trust();
  expect(await board.go(PLAN)).toMatchObject({ status: "done", workspace: "dir", check: null });
});

test("a faulty one is refused with its lines, cannot be trusted, and keeps no draft from being saved", async () => {
  const board = await boardWithProject();
  const secret = join(tempDir(), "secret");
  writeFileSync(secret, "hush");
  symlinkSync(secret, join(board.repo.dir, "link.md"));
  const profile = (keys) => `profiles:\n  coder:\n    agent: claude\n    ${keys}`;
  for (const [text, fault] of [
    ["check: ls\nsetpu: ls", ':2  Unknown key "setpu". Did you mean "setup"?'],
    ["check: ls\n\tsetup: ls", ":2  "],
    ["- ls", ":1  It must be a set of"],
    ["check: ls\nendpoints: { a: { keyEnv: KEY } }", ':2  A repository may not set "endpoints".'],
    ["mcp_servers: {}", ':1  A repository may not set "mcp_servers".'],
    ["sandbox: false", ':1  A repository may not set "sandbox".'],
    ["check: ls\ncopy: [../up]", ':2  "../up" cannot be copied.'],
    [`${profile("timeout: 1h")}\nprofile: codr`, ':5  No profile "codr". Did you mean "coder"?'],
    ["profiles:\n  a:\n    model: far/m", ':3  No endpoint "far".'],
    [profile("workers: 2"), ':4  "workers" is a limit of one machine.'],
    [profile("proxy: http://me:pass@proxy.example"), ":4  A proxy's user name and password must not be kept"],
    [profile("promptFile: none.md"), /:4 {2}Cannot read .*none.md. There is no such file/],
    [profile(`promptFile: ${secret}`), /:4 {2}.*It lies outside the repository/],
    [profile("promptFile: link.md"), /:4 {2}.*It lies outside the repository/],
    [profile("promptFile: web"), /:4 {2}.*It is not a plain file/],
  ]) {
    board.repo.write("muster.yaml", text);
    const expected = typeof fault === "string" ? `${join(board.repo.dir, "muster.yaml")}${fault}` : fault;
    await expect(board.api.createSwarm({ plan: stringify(PLAN) }), text).rejects.toThrow(expected);
    await expect(board.api.createCard({ card: { run: "true" } }), text).rejects.toThrow(expected);
    await expect(board.api.trustProject({ digest: "any" }), text).rejects.toThrow(expected);
  }
  expect((await board.api.createSwarm({ plan: PLAN, draft: true })).status).toBe("draft");
});
