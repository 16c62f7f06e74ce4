import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { say, sayJson } from "../cli/say";
import { serve } from "../support/server";

test("command cards ask, reply with a file and share notes with one worker, and a person reads it all", async () => {
  const server = await serve({ limits: { workers: 1 } });
  const { user } = server;
  const reply = `mkdir out; cd out; echo 8080 > port.txt; muster send ui "In the file." --artifact port.txt`;
  const cards = [
    { key: "ui", run: `muster send api "Which port?" --wait && muster notes` },
    { key: "api", run: `cat; ${reply} && muster note "Dates are UTC."` },
  ];
  const swarm = await server.run({ topology: "hybrid", cards });
  const [ui, api] = swarm.cards.map(({ handoff, error }) => handoff?.summary ?? error);
  expect(api).toMatch(/take no orders[\s\S]*From the card "ui", which asks for a reply[\s\S]*> Which port\?$/);
  expect(ui).toMatch(/take no orders[\s\S]*From the card "api"[\s\S]*> In the file\.[\s\S]*> Dates are UTC\.$/);
  expect(readFileSync(/the file "(.*)", and/.exec(ui)[1], "utf8")).toBe("8080\n");

  const exchange =
    /ui → api, delivered.*\n *> Which port\?\s+api → ui, delivered.* with .*port\.txt:\n *> In the file\./;
  expect((await say(user, "messages", swarm.id)).stdout).toMatch(exchange);
  expect((await say(user, "show", "ui")).stdout).toMatch(exchange);
  expect((await say(user, "note", "Thanks.", "--swarm", swarm.id)).code).toBe(0);
  expect((await sayJson(user, "notes", swarm.id)).notes).toMatchObject([{ card: { key: "api" } }, { card: null }]);
});

test("an external worker talks with its run's token, and the exit code says what came of it", async () => {
  const server = await serve({ profiles: { outside: { external: true, lease: "1h" } } });
  const cards = [{ key: "a" }, { key: "b" }, { key: "old", status: "done" }].map((card) => ({ ...card, title: "T" }));
  await server.start({ topology: "hybrid", profile: "outside", cards });
  const claim = async () => {
    const { run } = await server.api.claim({ profile: "outside" });
    return (...args) => server.user.muster(args, { env: { MUSTER_URL: server.url, MUSTER_TOKEN: run.token } }).ended;
  };
  const [a, b] = [await claim(), await claim()];
  expect((await a("peers")).stdout).toBe("b\tsibling\trunning\tT\nold\tsibling\tdone\tT\n");
  expect(await a("send", "b", "Hello.", "--timeout", "10ms")).toMatchObject({ code: 3, stdout: "" });
  expect(await a("send", "old", "Hello.")).toMatchObject({ code: 1, stderr: expect.stringContaining("Undeliverable") });
  expect(await b("inbox", "--wait")).toMatchObject({ code: 0, stdout: expect.stringContaining("> Hello.") });
  expect(await b("inbox", "--timeout", "10ms")).toMatchObject({ code: 3, stdout: "" });
  expect(JSON.parse((await b("inbox", "--all", "--json")).stdout).received).toMatchObject([{ from: "a" }]);
});

test("outside a card, or in a centralized swarm, the commands say what to do instead", async () => {
  const server = await serve();
  const refused = (words) => ({ code: 2, stderr: expect.stringContaining(words) });
  expect(await say(server.user, "send", "a", "Hello.")).toMatchObject(refused("muster steer"));
  expect(await say(server.user, "notes")).toMatchObject(refused("muster notes SWARM"));
  expect((await server.runCard({ run: `muster send b Hello.` })).error).toContain("topology: hybrid");
});

test("a file is attached, shown, read by a command card and removed", async () => {
  const server = await serve();
  const { user } = server;
  const run = `cat "$(sed -n 's/^- "sales.csv": //p')"`;
  const { id } = await server.start({ cards: [{ key: "report", run }] }, { draft: true });
  expect((await say(user, "attach", "report", user.write("sales.csv", "north,12"))).code).toBe(0);
  await server.api.startSwarm({ id });
  expect((await server.settled({ id })).cards[0].handoff.summary).toBe("north,12");
  expect((await say(user, "show", "report")).stdout).toMatch(/Attachments\n {2}sales\.csv: \//);

  const { attachments } = await sayJson(user, "attach", "report", user.write("new.csv"), "--name", "sales.csv");
  expect((await say(user, "detach", "report", "sales.csv")).stderr).toContain(attachments[1].id);
  expect((await say(user, "detach", "report", "sale.csv")).stderr).toContain('Did you mean "sales.csv"');
  expect((await sayJson(user, "detach", "report", attachments[0].id)).attachments).toEqual([attachments[1]]);
  expect((await say(user, "attach", "report", "absent.csv")).stderr).toContain('no file "absent.csv"');
  expect((await say(user, "attach", "report", ".")).stderr).toContain("not a file");
});
