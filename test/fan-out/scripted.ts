import { handoffOf } from "../../lib/board/handoff";
import { meter } from "../archives/support";
import { card } from "../support/board";

const agent = { model: "none/model" };
export const config = {
  endpoints: { none: { api: "openai", url: "http://127.0.0.1:1/v1", free: true } },
  profiles: { fast: agent, slow: agent, weak: agent, judge: agent },
};

export const ITEMS = {
  workspace: "scratch",
  workers: 2,
  cards: [card("find", { estimate: 10 }), card("do", { each: "find.files", profile: "fast" })],
};

export const CONTEST = {
  workspace: "scratch",
  cards: [{ key: "best", prompt: "Solve it.", bestOf: ["fast", "slow", "weak"], review: "judge", attempts: 1 }],
};

/** Ends a card's run after some more seconds, at a cost. */
export async function handOff(swarm, key, { seconds = 0, usd, data = null } = {}) {
  await swarm.board.pass(seconds);
  if (usd) await meter(swarm, key, { usd });
  await swarm.end(key, { kind: "handed_off", handoff: { ...handoffOf(`result of ${key}`), data } });
  await swarm.board.settle();
}

/** Three items of 20 seconds and a dollar each, on two workers. */
export async function playItems(board) {
  const swarm = await board.start(ITEMS);
  await handOff(swarm, "find", { seconds: 10, data: { files: ["a", "b", "c"] } });
  for (const [key, seconds] of Object.entries({ "do-1": 20, "do-2": 0, "do-3": 20 }))
    await handOff(swarm, key, { seconds, usd: 1 });
  return swarm;
}

/** `weak` fails at once, `fast` takes 10 seconds and `slow` 30, and the judge takes 5 to choose `fast`. */
export async function playContest(board) {
  const swarm = await board.start(CONTEST);
  await swarm.fail("best-3");
  await handOff(swarm, "best-1", { seconds: 10, usd: 1 });
  await handOff(swarm, "best-2", { seconds: 20, usd: 4 });
  const winner = swarm.job("best").briefing.inputs.find(({ summary }) => summary === "result of best-1").from;
  await handOff(swarm, "best", { seconds: 5, usd: 0.5, data: { winner } });
  return swarm;
}
