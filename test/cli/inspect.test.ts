import { expect, test } from "vitest";
import { card } from "../support/board";
import { repositoryIn } from "../support/repository";
import { eventually, serve, until } from "../support/server";
import { tempDir } from "../support/temp";
import { say, sayJson } from "./say";

const mixed = {
  title: "Audit",
  cards: [card("good", { run: "echo fine" }), card("bad", { run: "printf '\\033[2Jbroken\\ttwice' >&2; exit 4" })],
};

test("in a pipe, list gives whole cells between tabs, and filters them", async () => {
  const server = await serve();
  const { user } = server;
  const { id, cards } = await server.run(mixed);
  const loose = await server.api.createCard({ card: { title: "Errand", run: "echo ran" }, wait: 80 });
  const [all, failed, searched, limited, typo] = await Promise.all([
    say(user, "list"),
    say(user, "list", id.slice(0, 5), "--status", "failed"),
    sayJson(user, "list", "--search", "errand"),
    sayJson(user, "list", id, "--limit", "1"),
    say(user, "list", "--status", "faild"),
  ]);
  expect(
    all.stdout
      .trimEnd()
      .split("\n")
      .map((line) => line.split("\t")),
  ).toEqual([
    [id, "failed", "Audit", "1 done, 1 failed", expect.stringMatching(/ ago$/)],
    [loose.id, "done", "Errand", loose.phase, "ran"],
  ]);
  expect(failed.stdout).toBe(
    `${cards[1].id}\tfailed\tbad\t${cards[1].phase}\tThe command exited with code 4: broken twice\n`,
  );
  expect(searched).toMatchObject({ swarms: [], cards: [{ id: loose.id }] });
  expect(limited).toMatchObject({ cards: [{ key: "good" }], more: true });
  expect(typo).toMatchObject({ code: 2, stderr: expect.stringContaining('Did you mean "failed"?') });
});

test("show says whose results reached a card through a barrier, and whom its own reached", async () => {
  const server = await serve();
  const phases = [{ cards: mixed.cards, onFailure: "continue" }, { cards: [card("sum")] }, { cards: [card("ship")] }];
  await server.run({ phases });
  const { stdout } = await say(server.user, "show", "sum");
  expect(stdout).toMatch(/Received from +good and bad \(failed\)\n +Handed to +ship\n/);
});

test("show describes a card or a swarm with the command that moves it, and passes on no escape code", async () => {
  const server = await serve();
  const { id, cards } = await server.run(mixed);
  await server.api.commentCard({ id: cards[1].id, text: "\u001b]0;title\u0007Flaky." });
  const [bad, swarm, logs] = await Promise.all(
    [
      ["show", "bad"],
      ["show", id],
      ["logs", "bad"],
    ].map((args) => say(server.user, ...args)),
  );
  expect(bad.stdout).toMatch(/Status +failed\n.*Error\n {2}The command exited.*Comment from the owner.*Flaky\./s);
  expect(bad.stderr).toContain(`muster retry ${cards[1].id}`);
  expect(swarm.stdout).toMatch(/^Audit failed .*\tgood\t.*fine\n/s);
  expect(logs.stdout).toBe("broken\ttwice\n");
  expect(bad.stdout + swarm.stdout).not.toContain("\u001b");
  expect(await sayJson(server.user, "show", "good")).toMatchObject({ handoff: { summary: "fine" } });
});

test("a key that several cards have means the one that has not ended, and is otherwise refused with their ids", async () => {
  const server = await serve();
  const plan = { cards: [card("report")] };
  const earlier = [await server.run(plan), await server.run(plan)];
  const { code, stderr } = await say(server.user, "show", "report");
  expect(code).toBe(2);
  for (const { cards } of earlier) expect(stderr).toContain(cards[0].id);
  const { cards } = await server.start(plan, { draft: true });
  expect((await sayJson(server.user, "show", "report")).id).toBe(cards[0].id);
});

test("logs -f waits for the card to start, and follows it through a retry to its end", async () => {
  const server = await serve();
  const { user } = server;
  const run = `echo try $MUSTER_ATTEMPT; ${until("end")}; [ $MUSTER_ATTEMPT = 2 ]`;
  await server.start({
    cards: [card("first", { run: until("begin") }), card("a", { run, after: "first", attempts: 2 })],
  });
  const [plain, asJson] = [user.muster(["logs", "a", "-f"]), user.muster(["logs", "a", "-f", "--json"])];
  await eventually(() => asJson.stdout).toBe("[");
  user.write("begin");
  await eventually(() => plain.stdout).toBe("try 1\n");
  user.write("end");
  expect(await plain.ended).toMatchObject({ code: 0, stdout: "try 1\ntry 2\n" });
  expect(JSON.parse((await asJson.ended).stdout)).toMatchObject([{ text: "try 1\n" }, { text: "try 2\n" }]);
  expect((await say(user, "logs", "a")).stdout).toBe("try 2\n");
  expect((await say(user, "logs", "a", "--all")).stdout).toBe("try 1\ntry 2\n");
});

test("watch follows a swarm to its verdict, and Ctrl-C leaves the swarm alone", async () => {
  const server = await serve();
  const { user } = server;
  const { id } = await server.start({
    cards: [card("a", { run: until("go") }), card("b", { run: "false", after: "a" })],
  });
  const [leaver, stayer, board] = [
    ["watch", id],
    ["watch", id, "--json"],
    ["watch", "--json"],
  ].map((args) => user.muster(args));
  for (const command of [leaver, stayer, board]) await eventually(() => command.stderr).toContain("Watching");
  leaver.child.kill("SIGINT");
  await leaver.ended;
  user.write("go");
  const { code, stdout, stderr } = await stayer.ended;
  expect([code, JSON.parse(stdout).status, stderr]).toEqual([
    1,
    "failed",
    expect.stringMatching(/done +a\n.*started +b\n/),
  ]);

  await eventually(() => board.stdout).toContain("swarm.settled");
  board.child.kill("SIGINT");
  expect(JSON.parse((await board.ended).stdout).map(({ type }) => type)).toContain("card.failed");
});

test("a typo is answered with what was meant", async () => {
  const { user, api } = await serve();
  await api.createBoard({ name: "shop" });
  for (const [args, advice] of [
    [["status"], "`muster list` shows"],
    [["templates", "sav", "a", "b"], 'Did you mean "save"?'],
    [["run"], "See `muster run --help`."],
    [["run", "Fix the login page."], "For a prompt, use `muster add`."],
    [["add", "Hello."], "`muster init` sets one up"],
    [["list", "--board", "shpo"], 'Did you mean "shop"?'],
  ]) {
    expect(await say(user, ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(advice) });
  }
});

test("list has the loose cards of every board, as it has their swarms", async () => {
  const { user, api } = await serve();
  await api.createBoard({ name: "shop" });
  const { id } = await api.createCard({ card: { title: "Errand", board: "shop" }, draft: true });
  expect((await sayJson(user, "list")).cards).toMatchObject([{ id }]);
  expect((await sayJson(user, "list", "--board", "default")).cards).toEqual([]);
});

test("list --live names the files that a shell has changed, committed or not, but none of the setup's", async () => {
  const server = await serve();
  const { dir } = repositoryIn(tempDir(), { "a.txt": "a", "b.txt": "b", "lock.txt": "1" });
  const commit = "echo A > a.txt; git commit -qm A a.txt";
  const run = `${commit}; rm b.txt; mkdir new; echo C > 'new/c d.txt'; echo At work; sleep 600`;
  const setup = "echo 2 > lock.txt; echo built > built.txt";
  const { id } = await server.api.createSwarm({ plan: { dir, setup, cards: [card("work", { run })] } });
  await eventually(async () => (await server.api.listLiveRuns({})).runs[0]?.card.activity).toBe("At work");

  const { runs } = await sayJson(server.user, "list", id, "--live");
  expect(runs).toMatchObject([{ files: { count: 3, paths: ["a.txt", "b.txt", "new/c d.txt"] }, concerns: [] }]);
  expect((await say(server.user, "list", "--live")).stdout).toMatch(/\tAt work\t.* ago\t\ta.txt b.txt \+1\n$/);
  await server.api.cancelSwarm({ id });
});
