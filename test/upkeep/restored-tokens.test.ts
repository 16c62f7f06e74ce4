import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { backUp } from "../../lib/features/upkeep/backup";
import { restore } from "../../lib/server/restore";
import { sha256 } from "../../lib/system/ids";
import { newUser } from "../support/server";
import { tempDir } from "../support/temp";
import { boardWithTokens, job } from "../support/tokens";

async function boardWithBackups() {
  const board = await boardWithTokens({ profiles: { remote: { external: true } } });
  const clientOf = (token) => createClient({ url: board.server.url, token });
  return Object.assign(board, {
    clientOf,
    works: ({ token }) =>
      clientOf(token)
        .getMe({})
        .then(Boolean, () => false),
    /** Gives the secret in the cookie, if the link signs a browser in. */
    async open({ token }) {
      const { headers } = await fetch(`${board.server.url}/?token=${token}`, { redirect: "manual" });
      return /=([^;]+)/.exec(headers.get("Set-Cookie") ?? "")?.[1];
    },
    async backUp() {
      const file = join(tempDir(), "backup.db");
      await backUp(board.home, file);
      return file;
    },
    async restore(file, { spoil = () => {}, ...options } = {}) {
      await board.server.close();
      spoil(board.home.database);
      const restored = await restore(file, board.home, Date.now(), options);
      await board.boot();
      return restored;
    },
  });
}

test("a restore leaves the home's tokens as they are now, whether revoked, replaced or signed in since", async () => {
  const board = await boardWithBackups();
  const [kept, wide, link] = [
    await board.as("agent"),
    await board.as("worker"),
    await board.as("reviewer", { link: true }),
  ];
  await board.start({ profile: "remote", cards: [job("a", { profile: "remote" })] });
  const { run } = await wide.api.claim({ profile: "remote" });
  const child = await board.clientOf(run.token).createCard({ card: job("child", { profile: "remote" }) });
  const file = await board.backUp();
  await board.api.revokeToken({ name: wide.name });
  const narrow = await board.as("worker", { profiles: ["remote"] });
  const cookie = { token: await board.open(link) };

  for (const _ of ["once", "and again"]) {
    expect((await board.restore(file)).revoked).toEqual([]);
    expect(await Promise.all([kept, narrow, cookie, wide].map(board.works))).toEqual([true, true, true, false]);
    expect(await board.open(link)).toBeUndefined();
    await expect(board.clientOf(run.token).heartbeatRun({ id: run.id })).rejects.toMatchObject({
      code: "unauthenticated",
    });
    expect((await board.api.getCard({ id: child.id })).status).toBe("cancelled");
  }
});

test.each([
  ["missing", (database) => rmSync(database)],
  ["overwritten", (database) => writeFileSync(database, "Dear reader, ".repeat(100))],
  ["damaged", (database) => writeFileSync(database, readFileSync(database).fill(7, 8192, 20_480))],
])("over a database that is %s, a backup's tokens are revoked until the user vouches for them", async (_, spoil) => {
  const board = await boardWithBackups();
  const [bot, leaked, link] = [
    await board.as("agent"),
    await board.as("agent"),
    await board.as("reviewer", { link: true }),
  ];
  const file = await board.backUp();
  expect((await board.restore(file, { spoil })).revoked).toEqual([bot.name, leaked.name, link.name]);
  expect(await board.works(bot)).toBe(false);
  expect((await board.restore(file)).revoked).toHaveLength(3);

  await board.api.revokeToken({ name: leaked.name });
  expect((await board.restore(file, { keepTokens: true })).revoked).toEqual([link.name]);
  expect(await Promise.all([bot, leaked].map(board.works))).toEqual([true, false]);
});

test("a released database restores into a new home, and the user is told of its tokens", async () => {
  const user = newUser();
  const sqlite = new Sqlite(join(user.dir, "old.db"));
  sqlite.pragma("foreign_keys = OFF");
  sqlite.exec(readFileSync(join(import.meta.dirname, "databases", "0003.sql"), "utf8"));
  sqlite
    .prepare("INSERT INTO tokens VALUES ('old-bot', 'agent', ?, 'null', 'null', NULL, NULL, NULL, 1, NULL)")
    .run(sha256("secret"));
  sqlite.close();
  expect((await user.muster(["restore", "old.db"]).ended).stdout).toMatch(/Revoked .*old-bot.*--keep-tokens/);
  expect((await user.muster(["restore", "old.db", "--keep-tokens"]).ended).stdout).not.toContain("old-bot");
  const { url } = await user.serve();
  expect((await createClient({ url, token: "secret" }).getMe({})).actor.name).toBe("old-bot");
});
