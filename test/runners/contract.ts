import { existsSync } from "node:fs";
import { join } from "node:path";
import { RequestError } from "@agentclientprotocol/sdk/unstable";
import { expect, test } from "vitest";
import { readTextIfPresent } from "../../lib/system/files";
import { withProgram } from "../support/acp-agent";
import { serveHere, withAgent } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";
import { TELL_PID, toldPid } from "../support/pids";
import { eventually, living } from "../support/server";

/*
 * What every kind of worker must do. Each kind is given as a board whose profile `agent` runs this shell script, and
 * then does as the script's exit code says: 0 hands off its output, 75 defers, and any other fails.
 */
export const KINDS = {
  command: (script) => serveHere({ profiles: { agent: { command: script, attempts: 1 } } }),

  model(script) {
    let deferred = false;
    const conclude = ({ last }) => {
      const [, output, code] = /^([\s\S]*)code=(\d+)/.exec(last);
      if (code === "75" && deferred) return "put off once";
      deferred = code === "75";
      if (deferred) return { status: 402, headers: { "retry-after-ms": "1" } };
      return code === "0" ? complete(output.trim()) : { calls: [call("fail", { reason: output })] };
    };
    const work = { calls: [call("shell", { command: `(${script}); echo code=$?` })] };
    return withAgent(inTurns(work, conclude), { profile: { tools: ["shell"], attempts: 1 } });
  },

  acp(script) {
    const work = async (turn) => {
      const { output, code } = await turn.shell(script);
      if (code === 75) throw new RequestError(503, "Overloaded");
      await turn.say(output);
      await (code === 0 ? turn.complete(output) : turn.call("fail", { reason: output }));
    };
    return withProgram(work, { profile: { attempts: 1 } });
  },
};

const STUBBORN = `sh -c 'trap "" TERM; ${TELL_PID} > pid; while :; do sleep 0.1; done' & wait`;

async function pidIn(board) {
  const read = () => readTextIfPresent(join(board.dir, "pid")) ?? "";
  await eventually(read).toContain("\n");
  return toldPid(read());
}

/** A command on another machine `outlivesServer`, which the tests of restarts there cover. */
export function holdToContract(boardThatRuns, { outlivesServer = false } = {}) {
  test("works in the workspace, is given its inputs, and hands off", async () => {
    const board = await boardThatRuns('touch made; grep -o "from upstream" "$MUSTER_BRIEFING"');
    const { cards } = await board.run({
      cards: [
        { key: "up", run: "echo from upstream" },
        { prompt: "Go", after: "up" },
      ],
    });
    expect(cards[1]).toMatchObject({
      status: "done",
      attempts: 1,
      handoff: { summary: expect.stringContaining("from upstream") },
    });
    expect(existsSync(join(board.dir, "made"))).toBe(true);
    expect(JSON.stringify(await board.transcript(cards[1]))).toContain("from upstream");
  });

  test("fails with the cause, and hands off nothing", async () => {
    const card = await (await boardThatRuns("echo no such table; exit 3")).runCard();
    expect(card).toMatchObject({ status: "failed", handoff: null, error: expect.stringContaining("no such table") });
  });

  test("defers without using an attempt", async () => {
    const card = await (await boardThatRuns("[ -e again ] || { touch again; exit 75; }; echo ok")).runCard();
    expect(card).toMatchObject({
      status: "done",
      attempts: 1,
      runs: [{ outcome: "deferred" }, { outcome: "handed_off" }],
    });
  });

  test("sees none of the server's secrets", async () => {
    const board = await boardThatRuns("env");
    board.env.SERVER_SECRET = "hunter2";
    const { summary } = (await board.runCard()).handoff;
    expect([summary.includes("MUSTER_CARD=a"), summary.includes("hunter2")]).toEqual([true, false]);
  });

  test("leaves no process when it is cancelled", async () => {
    const board = await boardThatRuns(STUBBORN);
    const card = await board.startCard();
    const pid = await pidIn(board);
    await board.api.cancelCard({ id: card.id });
    expect((await board.rested(card)).runs).toMatchObject([{ outcome: "cancelled" }]);
    expect(await living([pid])).toEqual([]);
  });

  test("is stopped at its timeout", async () => {
    const card = await (await boardThatRuns("sleep 600")).runCard({ timeout: 0.5 });
    expect(card).toMatchObject({ status: "failed", error: expect.stringContaining("timed out") });
  });

  if (outlivesServer) return;
  test("leaves no process when the server shuts down, and uses no attempt", async () => {
    const board = await boardThatRuns(`${TELL_PID} > pid; exec sleep 600`);
    const card = await board.startCard({ attempts: 2 });
    const pid = await pidIn(board);
    await board.api.pauseSwarm({ id: card.swarmId });
    await board.restart();
    expect(await living([pid])).toEqual([]);
    expect(await board.api.getCard({ id: card.id })).toMatchObject({
      status: "queued",
      attempts: 1,
      runs: [{ outcome: "interrupted" }],
    });
  });
}
