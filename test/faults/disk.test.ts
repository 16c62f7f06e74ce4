import { execFileSync, spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { card, cards } from "../support/board";
import { eventually, newUser, serve, until } from "../support/server";
import { inspect, outcomesOf } from "./support";

const PLAN = {
  cards: [card("a", { run: `echo >> started; ${until("go")}; echo kept` }), ...cards("c", 3, { after: "a" })],
};

/** Mounts a small disk that only the server can see, and that goes when it does. */
const onSmallDisk = (dir) => [
  ...["unshare", "--map-root-user", "--mount"],
  ...["sh", "-c", 'mkdir -p "$0" && mount -t tmpfs -o size=8m tmpfs "$0" && exec "$@"', dir],
];
const works = ([program, ...args]) => spawnSync(program, args).status === 0;

async function serveWithSmallDisk(dirOf, skip) {
  const user = newUser();
  const dir = dirOf(user.home);
  user.through = onSmallDisk(dir);
  skip(!works([...user.through, "true"]), "This system lets no user mount a disk.");
  const server = await user.serve();
  const filler = `/proc/${server.command.child.pid}/root${dir}/filler`;
  const fill = () => expect(() => writeFileSync(filler, Buffer.alloc(9 * 1024 * 1024))).toThrow("ENOSPC");
  return { server, fill, free: () => rmSync(filler) };
}

async function expectToRideOut({ server, fill, free }, error) {
  const { api, user } = server;
  const swarm = await server.start(PLAN);
  const { id } = swarm.cards[0];
  await user.lines("started");
  fill();
  const refused = await server.fetch("/api/cards", { method: "POST", body: JSON.stringify(card("refused")) });
  expect([refused.status, (await refused.json()).detail]).toEqual([503, expect.stringMatching(error)]);
  user.write("go");
  await eventually(async () => (await api.getCard({ id })).activity).toMatch(error);

  free();
  expect(await server.settled(swarm)).toMatchObject({ status: "done", counts: { done: 4 } });
  expect(await api.getCard({ id })).toMatchObject({ handoff: { summary: "kept" }, runs: [{ outcome: "handed_off" }] });
  const seenByServer = { database: `/proc/${server.command.child.pid}/root${user.home.database}` };
  expect(inspect(seenByServer, (column) => column("SELECT key FROM cards ORDER BY key"))).toEqual([
    "a",
    "c1",
    "c2",
    "c3",
  ]);
}

test("on a full disk, writes are refused and results are kept, and all goes on once there is room", async ({
  skip,
}) => {
  const disk = await serveWithSmallDisk(({ root }) => root, skip);
  await expectToRideOut(disk, /The disk that holds \S+muster\.db is full\. Free some space\./);
});

test("the same holds under a limit on the size of files", async ({ skip }) => {
  skip(!works(["prlimit", "--version"]), "This system has no prlimit.");
  const server = await serve();
  const limit = (bytes) => execFileSync("prlimit", ["--pid", server.command.child.pid, `--fsize=${bytes}:`]);
  const disk = { server, fill: () => limit(4096), free: () => limit("unlimited") };
  await expectToRideOut(disk, /cannot be used \(disk I\/O error\)\. See whether its disk is full/);
});

// The database's log is written over again and again, so commits can succeed long after a new file cannot be made.
test("cards whose files find no room are put off, and use no attempt", async ({ skip }) => {
  const { server, fill, free } = await serveWithSmallDisk(({ live }) => live, skip);
  fill();
  const swarm = await server.start({ cards: cards("c", 3) });
  const { id } = swarm.cards[0];
  await eventually(async () => (await server.api.getCard({ id })).waitingOn?.text).toMatch(/The disk.* is full/);
  free();
  expect((await server.settled(swarm)).cards).toMatchObject(Array(3).fill({ status: "done", attempts: 1 }));
  expect(outcomesOf(await server.api.getCard({ id }))).toContain("deferred");
});
