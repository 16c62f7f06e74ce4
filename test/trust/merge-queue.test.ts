import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, until } from "../support/server";
import { afterMergeOf, afterStartOf, boardOnRepository, started } from "./support";

const KEYS = ["c", "d", "e", "f", "g", "h"];

/** The card `b` is held in the queue's check until six more wait behind it. Each check logs the cards' files that it saw. */
async function queuedUp(rule = "true") {
  const board = await boardOnRepository();
  const hold = `[ ! -e a.txt -o ! -e b.txt -o -e c.txt ] || { touch ~/holding; ${until("~/go")}; }`;
  const check = `echo ?.txt >> ~/checks; ${hold}; ${rule}`;
  const card = (key, first) => ({ key, check, run: `${started(key)}; ${first}; touch ${key}.txt` });
  const swarm = await board.begin([
    card("a", ["b", ...KEYS].map(afterStartOf).join("; ")),
    card("b", afterMergeOf("a")),
    ...KEYS.map((key) => card(key, afterStartOf("holding"))),
  ]);
  const activities = async () => (await board.api.getSwarm({ id: swarm.id })).cards.map(({ activity }) => activity);
  await eventually(async () => (await activities()).slice(2)).toEqual(KEYS.map(() => "In the merge queue"));
  const checks = () => readFileSync(join(board.dir, "checks"), "utf8").trim().split("\n");
  const finish = async () => {
    writeFileSync(join(board.dir, "go"), "");
    const result = await board.settled(swarm);
    return {
      ...result,
      files: board.repo
        .filesOn(result.git.branch)
        .map((name) => name[0])
        .join(""),
    };
  };
  return { ...board, swarm, checks, finish };
}

test("the candidates that wait are checked together, on the commit that the branch then gets", async () => {
  const { repo, api, finish, checks } = await queuedUp();
  const { git, files, cards } = await finish();
  expect([files, checks().length]).toEqual(["abcdefghs", 8 + 2]);
  expect(repo.git("rev-list", "--count", "--no-merges", `main..${git.branch}`)).toBe("8");
  const { verifications } = await api.getCard({ id: cards[2].id });
  expect(verifications.at(-1)).toMatchObject({ kind: "merged", commit: repo.git("rev-parse", git.branch) });
});

test("a failure is traced to the card that caused it, and the others land", async () => {
  const { finish, checks } = await queuedUp("[ ! -e a.txt -o ! -e f.txt ]");
  const { cards, files } = await finish();
  expect([files, cards[5].error]).toEqual(["abcdeghs", expect.stringContaining("not together")]);
  expect(checks().length).toBeLessThanOrEqual(8 + 8);
});

test("a card that is cancelled while its batch is checked is left out of what lands", async () => {
  const { api, swarm, finish, dir } = await queuedUp(
    `[ ! -e c.txt -o ! -e h.txt ] || { touch ~/batch; ${until("~/on")}; }`,
  );
  writeFileSync(join(dir, "go"), "");
  await eventually(() => existsSync(join(dir, "batch"))).toBe(true);
  await api.cancelCard({ id: swarm.cards[4].id });
  writeFileSync(join(dir, "on"), "");
  expect((await finish()).files).toBe("abcdfghs");
});

test("a check that hangs only on the merged result is ended at the card's timeout", async () => {
  const { finish } = await boardOnRepository();
  const check = "[ ! -e a.txt -o ! -e b.txt ] || sleep 600";
  const { cards } = await finish([
    { key: "a", run: `${afterStartOf("b")}; touch a.txt` },
    { key: "b", run: `${started("b")}; ${afterMergeOf("a")}; touch b.txt`, check, timeout: 5 },
  ]);
  expect(cards[1].error).toMatch(/not together.*timed out after 5 seconds/);
});
