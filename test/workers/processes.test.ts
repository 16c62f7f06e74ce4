import { expect, test } from "vitest";
import { listProcesses } from "../../lib/system/processes/process-table";
import { card } from "../support/board";
import { eventually, living, newUser, until } from "../support/server";

const TREE_SIZE = 3;

/*
 * The first run grows a tree: itself, a grandchild that ignores SIGTERM, and another that also leaves the session, as
 * a daemon does. Any later run says which of the three it found alive.
 */
const FILES = {
  "stubborn.sh": "trap '' TERM; echo $$ >> pids; while :; do sleep 0.2; done",
  "daemon.cjs": `require("child_process").spawn("sh", ["stubborn.sh"], { detached: true, stdio: "ignore" }).unref();`,
  "tree.sh": `
    alive() { cat /proc/$1/cmdline || ps -o state= -p $1 | grep -v Z; }
    if [ -e pids ]; then echo alive: $(for pid in $(cat pids); do alive $pid; done); exit; fi
    echo $$ >> pids
    (sh stubborn.sh &)
    node daemon.cjs
    ${until("never")}`,
};

async function growTree(more = {}) {
  const user = newUser();
  for (const [name, text] of Object.entries(FILES)) user.write(name, text);
  const server = await user.serve();
  const swarm = await server.start({ cards: [card("tree", { run: "exec sh tree.sh", attempts: 2, ...more })] });
  const pids = await user.pids("pids", TREE_SIZE);
  const helper = (await listProcesses()).find(({ parent }) => parent === server.command.child.pid).pid;
  return { user, server, swarm, pids, helper, id: swarm.cards[0].id };
}

const ranAgainAlone = (outcome, attempts = 1) => ({
  status: "done",
  attempts,
  handoff: { summary: "alive:" },
  runs: [{ outcome }, { outcome: "handed_off" }],
});

test("a timeout ends the whole tree before the next attempt", async () => {
  const { server, id } = await growTree({ timeout: 4, attempts: 2 });
  const result = await server.api.getCard({ id, wait: 80 });
  expect(result).toMatchObject(ranAgainAlone("failed", 2));
  expect(result.runs[0].detail).toContain("timed out after 4 seconds");
});

test("a cancel ends the whole tree before a retry that follows at once", async () => {
  const { server, id } = await growTree();
  await server.api.cancelCard({ id });
  await server.api.retryCard({ id });
  expect(await server.api.getCard({ id, wait: 80 })).toMatchObject(ranAgainAlone("cancelled"));
});

test("a killed server's trees end, and the lost run starts again with no attempt used", async () => {
  const { user, server, id, pids, helper } = await growTree();
  await server.kill();
  await eventually(() => living([...pids, helper])).toEqual([]);
  expect(await (await user.serve()).api.getCard({ id, wait: 80 })).toMatchObject(ranAgainAlone("interrupted"));
});

test("when the server and its helper are killed together, the next server ends the trees first", async () => {
  const { user, server, id, pids, helper } = await growTree();
  // Stopped first, so that it has no moment in which to clean up.
  process.kill(helper, "SIGSTOP");
  await server.kill();
  process.kill(helper, "SIGKILL");
  const survivors = await living(pids);
  expect(await (await user.serve()).api.getCard({ id, wait: 80 })).toMatchObject(ranAgainAlone("interrupted"));
  expect(survivors).toHaveLength(TREE_SIZE);
});

test("when only the helper is killed, the server ends the trees and starts another", async () => {
  const { server, id, helper } = await growTree();
  process.kill(helper, "SIGKILL");
  expect(await server.api.getCard({ id, wait: 80 })).toMatchObject(ranAgainAlone("interrupted"));
});

test("a command with one attempt that loses its helper waits for a person", async () => {
  const { server, id, helper, pids } = await growTree({ attempts: 1 });
  process.kill(helper, "SIGKILL");
  expect((await server.api.getCard({ id, wait: 80 })).waitingOn.text).toMatch(
    /cut short.*helper.*files as they are now/,
  );
  expect(await living(pids)).toEqual([]);
});

test("after a pause and a shutdown or a kill, nothing starts until it is resumed", async () => {
  const { user, server, swarm, id, pids } = await growTree();
  await server.api.pauseSwarm({ id: swarm.id });
  await server.kill("SIGTERM");
  expect(await living(pids)).toEqual([]);
  await (await user.serve()).kill();

  const { api } = await user.serve();
  expect(await api.getCard({ id })).toMatchObject({
    waitingOn: { kind: "paused" },
    runs: [{ outcome: "interrupted" }],
  });
  await api.resumeSwarm({ id: swarm.id });
  expect(await api.getCard({ id, wait: 80 })).toMatchObject(ranAgainAlone("interrupted"));
});

test("what a finished command left in the background is ended", async () => {
  const user = newUser();
  const { status } = await (await user.serve()).runCard({ run: "sleep 600 & echo $! > pid" });
  expect(status).toBe("done");
  expect(await living(await user.pids("pid"))).toEqual([]);
});
