import { rmSync, statSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { eventually } from "../support/server";
import { idIn, overHttp, overStdio, tasks, userWithProfiles } from "./client";

const agentToken = async ({ api }, name) => (await api.createToken({ name, role: "agent" })).token;

describe.each([
  ["HTTP", (server, token) => overHttp(server.url, token)],
  ["stdio", (server, token) => overStdio(server.user, { token })],
])("over %s", (_, connect) => {
  test("two callers at once each get their own results, in the order asked, even with one idempotency key", async () => {
    const server = await userWithProfiles().serve();
    const calls = ["ann", "bob"].map(async (name) => {
      const mcp = await connect(server, await agentToken(server, name));
      const text = await mcp.use("delegate", { ...tasks("held", `${name} one`, `${name} two`), idempotencyKey: "k" });
      return { text, listed: await mcp.use("list", {}) };
    });
    await server.user.lines("started", 4);
    server.user.write("go");
    const [ann, bob] = await Promise.all(calls);
    expect(ann.text).toMatch(
      /^Swarm \w+ is done: 2 done\.\n\n## task-1 \(\w+\): done\nann one\n\n## task-2 \(\w+\): done\nann two$/,
    );
    expect(bob.text).toMatch(/bob one.*bob two/s);
    expect(JSON.stringify(ann)).not.toContain("bob");
    expect(JSON.stringify(bob)).not.toContain("ann ");
  });

  test("work outlasts a short wait, a cancelled call, a dropped connection and a killed server", async () => {
    const user = userWithProfiles();
    const first = await user.serve();
    const token = await agentToken(first, "ann");
    const mcp = await connect(first, token);
    const batch = { ...tasks("held", "the answer"), idempotencyKey: "once" };
    const early = await mcp.use("delegate", { ...batch, wait: 0 });
    const id = idIn(early);
    expect(early).toMatch(new RegExp(`is still running.*\n.*Call wait with {"id": "${id}"}`));

    const heard = [];
    const giveUp = new AbortController();
    const onprogress = ({ message }) => heard.push(message);
    const cancelled = mcp.use("wait", { id, wait: 600 }, { onprogress, signal: giveUp.signal }).catch(() => "gone");
    const dropped = mcp.use("delegate", batch, { onprogress }).catch(() => "gone");
    await eventually(() => heard.length).toBeGreaterThanOrEqual(2);
    expect(heard[0]).toContain(id);
    giveUp.abort();
    await mcp.close();
    expect([await cancelled, await dropped]).toEqual(["gone", "gone"]);
    expect((await first.api.listSwarms({})).swarms).toMatchObject([{ id, status: "running" }]);

    await first.kill();
    const again = await connect(await user.serve(), token);
    user.write("go");
    const results = await again.use("wait", { id });
    expect(results).toMatch(/is done.*the answer$/s);
    expect(await again.use("delegate", batch)).toBe(results);
  });

  test("a claimed card is completed or failed, and its result reaches whoever asked", async () => {
    const server = await userWithProfiles().serve();
    const mcp = await connect(server, await agentToken(server, "ann"));
    expect(await mcp.use("claim", { profile: "outside", wait: 0 })).toContain("No card");
    const asked = mcp.use("delegate", { ...tasks("outside", "Count the files.", "Fly."), mode: "sequential" });
    const claimNext = async () => {
      const text = await mcp.use("claim", { profile: "outside" });
      return { text, claim: /"claim": "(.+?)"/.exec(text)[1] };
    };
    const { text, claim } = await claimNext();
    expect(text).toContain("Count the files.");
    expect(await mcp.use("heartbeat", { claim, activity: "Counting" })).toContain("yours for another");
    await expect(mcp.use("complete", { claim: `${claim}x`, summary: "9" })).rejects.toThrow(
      "exactly as the claim tool",
    );
    for (const _ of [1, 2]) await mcp.use("complete", { claim, summary: "Seven.", data: { files: 7 } });
    await mcp.use("fail", { claim: (await claimNext()).claim, error: "No wings." });
    expect(await asked).toMatch(
      /1 done \(none verified\), 1 failed.*\(unverified\)\nSeven\.\n\nData: {"files":7}.*failed\nNo wings\./s,
    );
  });
});

test("a wait over HTTP that the server's closing ends says how to wait again", async () => {
  const server = await userWithProfiles().serve();
  const mcp = await overHttp(server.url, server.token);
  const answer = await mcp.use("delegate", tasks("held", "x"), {
    onprogress: () => server.command.child.kill("SIGTERM"),
  });
  expect(answer).toContain(`Call wait with {"id": "${idIn(answer)}"}`);
});

test("one call over stdio gets its results though the server is killed under it", async () => {
  const server = await userWithProfiles().serve();
  const answer = (await overStdio(server.user)).use("delegate", tasks("held", "survivor"));
  await server.user.lines("started");
  await server.kill();
  server.user.write("go");
  expect(await answer).toMatch(/is done.*survivor$/s);
});

test("with no server and no token, `muster mcp` makes one agent token, and its work goes on after it has gone", async () => {
  const user = userWithProfiles();
  const both = await Promise.all([overStdio(user), overStdio(user)]);
  const [early] = await Promise.all(both.map((mcp) => mcp.use("delegate", { ...tasks("held", "later"), wait: 0 })));
  await expect(both[0].use("add_card", { run: "true" })).rejects.toThrow('Only the owner may give a "run" command');
  await Promise.all(both.map((mcp) => mcp.close()));
  user.write("go");
  await eventually(() => user.holder()).toBeUndefined();
  expect(statSync(user.home.mcpToken).mode & 0o777).toBe(0o600);

  const mcp = await overStdio(user);
  expect(await mcp.use("show", { id: idIn(early) })).toMatch(/is done.*later$/s);
  const { api } = await user.serve();
  const active = (await api.listTokens({})).tokens.filter(({ status }) => status === "active");
  expect(active).toMatchObject([{ role: "agent" }]);
  await api.revokeToken({ name: active[0].name });
  await expect(mcp.use("list", {})).rejects.toThrow("delete that file");
  rmSync(user.home.mcpToken);
  expect((await mcp.use("list", { everyone: true })).split("\n")).toHaveLength(2);
});

test("`muster mcp --board` puts work on that board, and sends a claim's heartbeats until it leaves", async () => {
  const server = await userWithProfiles({ outside: { external: true, lease: "3s" } }).serve();
  await server.api.createBoard({ name: "ops" });
  const mcp = await overStdio(server.user, { args: ["--board", "ops"] });
  const id = idIn(await mcp.use("add_card", { prompt: "Think.", profile: "outside", wait: 0 }));
  expect((await server.api.listCards({ board: "ops" })).cards).toMatchObject([{ id }]);
  expect(await mcp.use("claim", { profile: "outside" })).toContain("Heartbeats are sent for you.");
  expect((await server.api.getCard({ id, wait: 4 })).runs).toMatchObject([{ outcome: null }]);
  await mcp.close();
  await eventually(async () => (await server.api.getCard({ id })).runs[0].outcome).not.toBeNull();
});
