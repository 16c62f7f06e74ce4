import { withAgent } from "../support/agents";
import { call } from "../support/model-server";
import { repositoryIn } from "../support/repository";
import { until } from "../support/server";

export async function boardOnRepository({ script = () => "Done.", files, ...config } = {}) {
  const board = await withAgent(script, { profile: { tools: ["read", "write", "shell", "delegate"] }, ...config });
  const repo = repositoryIn(board.dir, files);
  const begin = (cards, plan) => board.start({ dir: repo.dir, workspace: "worktree", cards, ...plan });
  return Object.assign(board, { repo, begin, finish: async (cards, plan) => board.settled(await begin(cards, plan)) });
}

/** Makes cards start from the same commit, and merge in the order given. */
export const started = (key) => `touch "$HOME/${key}"`;
export const afterStartOf = (key) => until(`"$HOME/${key}"`);
export const afterMergeOf = (key) =>
  `until git log --branches=muster/??????????? --format=%s | grep -q '^${key}:'; do sleep 0.05; done`;
export const pair = (first, second, more = {}) => [
  { key: "a", title: "A", run: `${afterStartOf("b")}; ${first}`, ...more },
  { key: "b", title: "B", run: `${started("b")}; ${afterMergeOf("a")}; ${second}`, ...more },
];
export const shell = (command) => ({ calls: [call("shell", { command })] });
