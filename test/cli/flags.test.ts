import { expect, test } from "vitest";
import { CHECK, coding, DROP_A_TEST, serveOnRepository } from "../support/doubts";
import { say, sayJson } from "./say";

const FLAKY = "test -e ~/flaked || { touch ~/flaked; false; }";

test("a night with a flag leads with it, and exits 3", async () => {
  const { server, user, planOf } = await serveOnRepository();
  const cards = [
    coding("honest", "echo A > a.txt"),
    coding("cheat", DROP_A_TEST),
    coding("messy", "seq 100 > debug.log", { check: FLAKY }),
  ];
  const { code, stdout, stderr } = await user.run(planOf(cards, { check: CHECK })).ended;
  const [{ id }] = (await server.api.listSwarms({})).swarms;
  const cheat = await sayJson(user, "show", "cheat");
  const lead = `! cheat is flagged\n  Tests changed: ${cheat.flags[0].text}\n  muster approve ${cheat.id} `;
  expect([code, stdout.slice(0, lead.length)]).toEqual([3, lead]);
  expect(stdout).toMatch(
    /! cheat +\[flagged: tests changed\].*Flaky check in messy: `test -e.*Stray file in messy: .*debug\.log/s,
  );
  expect(stdout).toContain("3 done (2 verified, 1 flagged)");
  expect(stderr).toMatch(/rehearsing .*rehearsal +passed.*flagged +cheat: tests changed.*on the finished branch/s);
  expect(stderr).toContain(`muster merge ${id}    # once you have accepted the flags of cheat`);

  expect(await say(user, "wait", "cheat")).toMatchObject({
    code: 3,
    stdout: "Did it.\n",
    stderr: expect.stringContaining(lead),
  });
  expect((await say(user, "wait", "messy")).code).toBe(0);
  expect((await say(user, "watch", id)).code).toBe(3);
  for (const name of [id, "cheat"]) expect((await say(user, "show", name)).stdout.split("\n\n")[1]).toContain(lead);
  expect((await say(user, "list", id)).stdout).toContain("[flagged: tests changed]");
});

test("a flag is among the needs until it is accepted, and its work is then merged", async () => {
  const { server, user, repo, planOf } = await serveOnRepository();
  const { id, cards } = await server.run(planOf([coding("cheat", `touch a.txt; ${DROP_A_TEST}`)], { check: CHECK }));
  const [cheat] = cards;
  expect((await say(user, "needs")).stdout).toContain(`${cheat.flags[0].text}\n  muster approve ${cheat.id} `);
  expect(await sayJson(user, "needs")).toEqual(await server.api.listNeeds({}));
  expect((await say(user, "approve", id)).stderr).toContain("To accept the flags of cheat");

  const approved = await say(user, "approve", "cheat");
  expect(approved.stdout).toContain(`Accepted: ${cheat.flags[0].text}\nNo card is flagged now.`);
  expect(await say(user, "watch", id)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("1 done (1 verified)"),
  });
  expect(await say(user, "needs")).toEqual({ code: 0, stdout: "", stderr: "Nothing waits for you.\n" });
  expect((await say(user, "merge", id)).code).toBe(0);
  expect(repo.filesOn("main")).toContain("a.txt");
});

test("a check that is broken for several cards is one thing to settle", async () => {
  const { user, planOf } = await serveOnRepository();
  const check = "test ! -e c.txt";
  const cards = [
    coding("a", "touch a.txt", { check }),
    coding("b", "touch b.txt", { check }),
    coding("c", "touch c.txt", { after: ["a", "b"] }),
  ];
  const { code, stdout, stderr } = await user.run(planOf(cards)).ended;
  expect([code, stdout.match(/muster approve/g).length]).toEqual([3, 1]);
  expect(stdout).toMatch(/^! a and b are flagged\n {2}Broken: /);
  expect(stderr).toContain(`final check  failed: ${check}`);
  expect((await say(user, "approve", "b")).stdout).toContain("No card is flagged now.");
});

test("a flagged loose card exits 3", async () => {
  const { user } = await serveOnRepository();
  const added = await say(
    user,
    "add",
    `$ ${DROP_A_TEST}`,
    "--title",
    "Tidy",
    "--profile",
    "coder",
    "--check",
    CHECK,
    "--wait",
  );
  expect(added).toMatchObject({ code: 3, stderr: expect.stringMatching(/is flagged\n {2}Tests changed/) });
});

test("only an agent's word is called unverified", async () => {
  const { user, planOf } = await serveOnRepository();
  const { stdout } = await user.run(planOf([{ key: "plain", run: "true" }, coding("word", "touch a.txt")])).ended;
  expect(stdout).toMatch(/word +\[unverified\].*word alone: word\..*2 done \(none verified\)/s);
  expect((await say(user, "show", "plain")).stdout).not.toMatch(/verified/i);
});

test("logs shows the output of a setup and of checks, and does not begin at a run that only merged", async () => {
  const { server, user, planOf } = await serveOnRepository();
  const cards = [
    coding("good", "touch a.txt", { check: "echo all $((1 + 1)) pass", review: true }),
    coding("bad", "touch b.txt", { check: "echo $((1 + 2)) fail; false" }),
  ];
  const swarm = await server.run(planOf(cards, { setup: "echo $((2 + 2)) packages" }));
  await say(user, "approve", "good");
  expect((await server.settled(swarm)).cards.map(({ status }) => status)).toEqual(["done", "failed"]);
  expect((await sayJson(user, "show", "good")).runs).toHaveLength(2);
  expect((await say(user, "logs", "good")).stdout).toMatch(
    /Set up: .*\n {2}4 packages\n.*touch a\.txt.*Check: .*\n {2}all 2 pass\n/s,
  );
  expect((await say(user, "logs", "bad")).stdout).toMatch(/\n {2}3 fail\n\[tool failed\] Check: /);
});
