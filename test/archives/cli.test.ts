import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { say, sayJson } from "../cli/say";
import { eventually, serve } from "../support/server";

test("a swarm goes from one home to another by export and import", async () => {
  const [here, there] = await Promise.all([serve(), serve()]);
  // In a plan, a number under a key such as "name" may be a name. In an archive it stays a number.
  const card = { key: "a", title: "From 1.10, on", run: "echo héllo $MUSTER_TOKEN" };
  const counting = { run: `echo '{"summary": "Five", "data": {"name": 5}}' > $MUSTER_HANDOFF` };
  const { id } = await here.run({ title: "Greet", cards: [card, counting] });
  const { stdout: text } = await say(here.user, "export", id);
  expect(text).toContain("héllo [secret]");
  writeFileSync(join(there.user.dir, "a.json"), `\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");

  const refused = await say(there.user, "import", "a.json");
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining('"echo héllo $MUSTER_TOKEN"')]);
  expect((await say(there.user, "import", "a.json", "--allow-commands")).stdout).toContain("Greet: done, 2 cards");
  expect((await say(there.user, "export", id, "--json")).stdout).toBe(text);
  const again = await sayJson(there.user, "import", "a.json", "--board", "default");
  expect(again.swarms).toMatchObject([{ id, skipped: true }]);

  there.user.write("cut.json", text.slice(0, 500));
  expect((await say(there.user, "import", "cut.json")).stderr).toContain("cut.json is damaged or cut short");
});

test("the output's extension chooses the format, and a board has two", async () => {
  const { user, ...server } = await serve();
  const { id } = await server.api.createSwarm({ plan: { cards: [{ title: "=Sum", run: "true" }] }, draft: true });
  await Promise.all([say(user, "export", "--board", "default", "-o", "a.csv"), say(user, "export", id, "-o", "a.yml")]);
  expect([user.read("a.csv"), user.read("a.yml")]).toEqual([
    expect.stringMatching(/^\ufeffswarm,.*,'=Sum,draft,/s),
    expect.stringContaining('run: "true"'),
  ]);
  const wrong = [
    [],
    ["--board", "defalt"],
    ["--board", "default", "--format", "mermaid"],
    [id, "--format", "csv", "--json"],
  ];
  const answers = await Promise.all(wrong.map((args) => say(user, "export", ...args)));
  expect(answers.map(({ code, stderr }) => `${code} ${stderr}`)).toEqual(
    [/^2 Give a swarm/, /^2 .*Did you mean "default"/, /^2 .*name one swarm/, /^2 --json and the csv/].map((words) =>
      expect.stringMatching(words),
    ),
  );
});

test("a reviewer exports what it may see, and only the owner imports", async () => {
  const { api, url } = await serve({ profiles: { hand: { command: "true" } } });
  await api.createBoard({ name: "ops" });
  const holder = async (name, more) =>
    createClient({ url, token: (await api.createToken({ name, role: "reviewer", ...more })).token });
  const [reviewer, narrowed] = [await holder("one", { boards: ["ops"] }), await holder("two", { profiles: ["hand"] })];
  const archive = JSON.parse(await (await reviewer.exportBoard({ name: "ops" })).text());
  const forbidden = { code: "forbidden" };
  await expect(reviewer.exportBoard({ name: "default" })).rejects.toMatchObject(forbidden);
  await expect(narrowed.exportBoard({ name: "ops" })).rejects.toMatchObject(forbidden);
  await expect(reviewer.importArchive({ archive })).rejects.toMatchObject(forbidden);
});

test("`muster watch` gives one line to an import, and none to its history", async () => {
  const server = await serve();
  const { id } = await server.run({ cards: [{ key: "old", run: "true" }] });
  const archive = JSON.parse(await (await server.api.exportSwarm({ id })).text());
  const watching = server.user.muster(["watch"]);
  await eventually(() => watching.stderr).toContain("Watching");
  await server.api.importArchive({ archive, copy: true, allowCommands: true });
  await server.run({ cards: [{ key: "new", run: "true" }] });
  await eventually(() => watching.stdout).toMatch(/done +\S*new/);
  expect(watching.stdout).toMatch(/^Imported 1 swarm from an archive\.\n/);
  expect(watching.stdout).not.toContain("old");
});
