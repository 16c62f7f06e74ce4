import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SUBAGENT } from "../support/profile-files";
import { newUser, serve } from "../support/server";
import { BEADS, backlogTask, CHECKLIST, CONFIG, CSV, FINNISH, hermesBoard, SPEC_KIT } from "./support";

const upload = (name, text) => ({ name, content: Buffer.from(text).toString("base64") });

async function importing(user, ...args) {
  const { code, stdout, stderr } = await user.muster(["import", ...args, "--json"]).ended;
  expect(code, stderr).toBe(0);
  return { ...JSON.parse(stdout), stderr };
}

test("a printed import needs no server, and with its cards reopened it runs to the end, in order", async () => {
  const user = newUser(CONFIG);
  const file = user.write("issues.jsonl", BEADS.replace("Coder", "echo"));
  const { stderr, ...plan } = await importing(user, file, "--print", "--reopen", "--profile", "echo");
  expect(stderr).toContain("Warning: api depends on lost");
  expect(existsSync(user.home.database)).toBe(false);
  expect((await user.run(plan).ended).code).toBe(0);
  expect(await user.lines("order")).toEqual(["schema", "api", "ui", "epic", "ship"]);
});

test("with no profile the plan is sound but cannot run, and a done card after an open one holds up nothing", async () => {
  const { user, api } = await serve(CONFIG);
  const { stderr, ...plan } = await importing(user, user.write("issues.jsonl", BEADS), "--print");
  expect(stderr).toContain("Nobody is named to do 2 cards");
  const checked = await user.muster(["plan", user.write("plan.yaml", plan)]).ended;
  expect(checked).toMatchObject({ code: 0, stderr: expect.stringContaining("Nobody is named to do epic and ship") });
  expect((await user.run(plan).ended).code).toBe(2);
  const swarm = await api.createSwarm({ plan: { ...plan, profile: "echo" }, cwd: user.dir, wait: 80 });
  expect(swarm.status).toBe("done");
});

test("an open Hermes board is read with its log and left as it is, and its cards get its handoffs and comments", async () => {
  const { user, api } = await serve(CONFIG);
  hermesBoard(user.dir);
  const onDisk = () => ["kanban.db", "kanban.db-wal"].map((name) => readFileSync(join(user.dir, name), "hex"));
  const before = onDisk();
  await importing(user, "kanban.db", "--profile", "echo");
  const { id, cards, stderr } = await importing(user, "kanban.db");
  expect(onDisk()).toEqual(before);
  expect(stderr).toMatch(/"archived": t3.*"scout".*t1.*up to date/s);
  expect(cards[0].handoff.summary).toBe("Found three");
  expect(await api.getCard({ id: cards[1].id })).toMatchObject({
    planned: { priority: 5, attempts: 1, timeout: 600 },
    comments: [{ author: { role: "agent", name: "owner (imported)" }, at: 1_700_000_000_000 }],
  });
  expect((await api.getSwarmPlan({ id })).plan.phases[0].cards[0].status).toBe("done");
  await api.startSwarm({ id });
  const briefing = (await api.getSwarm({ id, wait: 80 })).cards[1].handoff.summary;
  for (const part of ["Found three", '"found"', "Cite sources."]) expect(briefing).toContain(part);
});

test("importing again updates the draft and keeps its other edits, until it has been started", async () => {
  const { user, api } = await serve(CONFIG);
  const first = await importing(user, user.write("tasks.csv", CSV), "--profile", "echo");
  await api.editCard({ id: first.cards[1].id, prompt: "By hand." });
  await api.addCard({ id: first.id, card: { key: "mine", title: "Mine", after: ["3"] } });

  user.write("tasks.csv", CSV.replace("Build, then test", "Build").replace(/^3,.*/m, "4,Ship,Send,2"));
  const second = await importing(user, "tasks.csv");
  expect(second.id).toBe(first.id);
  expect(second.cards.map(({ key }) => key)).toEqual(["1", "2", "mine", "4"]);
  expect(await api.getCard({ id: first.cards[1].id })).toMatchObject({ title: "Build", prompt: "By hand." });
  expect(second.stderr).toMatch(/mine depends on 3.*Added: 4\..*Changed: 2 \(title\).*Removed: 3\./s);

  await api.startSwarm({ id: first.id });
  expect((await api.getSwarm({ id: first.id, wait: 80 })).counts.done).toBe(4);
  const third = await importing(user, "tasks.csv");
  expect(third.id).not.toBe(first.id);
  expect(third.stderr).toContain("has been started since");
});

test("a preview stores nothing, and another file of the same name gets a draft of its own", async () => {
  const { api } = await serve(CONFIG);
  const file = upload("tasks.md", SPEC_KIT);
  expect(await api.previewImport(file)).toMatchObject({ format: { name: "spec-kit" }, updates: null });
  await expect(api.importPlan({ ...file, profile: "ecko" })).rejects.toThrow(/^No profile "ecko"/);
  await expect(api.importPlan({ ...file, board: "nowhere" })).rejects.toThrow(/^No board "nowhere"/);
  expect((await api.listSwarms({})).swarms).toEqual([]);

  const { swarm } = await api.importPlan(file);
  expect((await api.importPlan(upload("tasks.md", CHECKLIST))).updates).toBeNull();
  const reopened = await api.importPlan({ ...file, reopen: true });
  expect(reopened.updates).toMatchObject({ id: swarm.id, changes: ["Changed: T001 (status)."] });
  expect((await api.importPlan({ ...file, separate: true })).swarm.id).not.toBe(swarm.id);
});

test("a draft is found again from the command line or a browser, and keeps the title that was chosen", async () => {
  const { user, api } = await serve(CONFIG);
  const { swarm } = await api.importPlan({ ...upload("tasks.csv", CSV), title: "Mine" });
  expect(await importing(user, user.write("tasks.csv", CSV))).toMatchObject({ id: swarm.id, title: "Mine" });
  const relinked = await api.importPlan(upload("tasks.csv", CSV.replace('"1, 2"', "2")));
  expect(relinked.updates).toMatchObject({ id: swarm.id, changes: ["Changed: 3 (after)."] });
  expect(relinked.swarm.cards.map(({ after }) => after)).toEqual([[], ["1"], ["2"]]);
  const elsewhere = await api.importPlan({ ...upload("tasks.csv", CSV), path: "/elsewhere/tasks.csv" });
  expect(elsewhere.updates).toBeNull();
});

test("one command imports each kind of file, and refuses the flags of another kind", async () => {
  const { user, api } = await serve(CONFIG);
  const { id } = await importing(user, user.write("tasks.csv", CSV));
  user.write("a.json", await (await api.exportSwarm({ id })).text());
  user.write("agents/reviewer.md", SUBAGENT);
  expect((await importing(user, "a.json", "--print")).swarms).toMatchObject([{ id, skipped: true }]);
  expect(await importing(user, "agents", "--yes")).toMatchObject({ written: true });
  const wrong = [
    ["tasks.csv --yes --model a/b", "holds tasks, so leave out --yes and --model."],
    ["agents/reviewer.md --reopen", "holds profiles, so leave out --reopen."],
    ["a.json --profile echo", "is an archive, so leave out --profile."],
    ["tasks.csv a.json", "one file at a time"],
  ];
  for (const [args, cause] of wrong) {
    const answer = await user.muster(["import", ...args.split(" ")]).ended;
    expect(answer).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  }
});

test("importing again keeps the phases that were added by hand, empty or not, where they were put", async () => {
  const { api } = await serve(CONFIG);
  const { id } = (await api.importPlan(upload("tasks.csv", CSV))).swarm;
  await api.addPhase({ id, name: "Empty" });
  await api.addPhase({ id, name: "Mine" });
  await api.addCard({ id, card: { key: "mine", title: "Mine", phase: "Mine" } });
  expect((await api.importPlan(upload("tasks.csv", CSV))).updates.changes).toEqual([]);
  await api.importPlan(upload("tasks.csv", `${CSV.replace("Design,Plan", "Design,Think")}4,Ship,Send`));
  const { phases } = (await api.getSwarmPlan({ id })).plan;
  expect(phases.map(({ name }) => name)).toEqual(["Think", "Make", "Empty", "Mine", "Send"]);
});

test("the command line names columns and an encoding, and takes a folder of Backlog.md tasks", async () => {
  const { user } = await serve(CONFIG);
  writeFileSync(join(user.dir, "a.csv"), Buffer.from(FINNISH.replace("Hio", "\xc4\xe0"), "latin1"));
  const flags = "--column Otsikko=title --column key=2 --encoding windows-1251".split(" ");
  expect((await importing(user, "a.csv", ...flags)).cards).toMatchObject([{ key: "K-1" }, { title: "Да" }]);

  user.write("backlog/tasks/back-10 - Ten.md", backlogTask(10, "dependencies: [BACK-9]"));
  user.write("backlog/completed/back-9 - Nine.md", backlogTask(9).trimEnd());
  user.write("backlog/archive/tasks/back-1 - One.md", backlogTask(1));
  expect((await importing(user, "backlog")).cards).toMatchObject([{ key: "BACK-9" }, { after: ["BACK-9"] }]);
});

test("the outline of an import says which tasks are done already", async () => {
  const user = newUser(CONFIG);
  const file = user.write("tasks.md", "- [x] Choose a name\n- [ ] Write it down\n");
  const { stdout } = await user.muster(["import", file, "--profile", "echo"]).ended;
  expect(stdout).toMatch(/Choose a name +\(done already\)\n.*Write it down +echo\n.*2 cards \(1 done\)/s);
});
