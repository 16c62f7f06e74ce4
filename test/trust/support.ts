import { withAgent } from "../support/agents";
import { call, complete } from "../support/model-server";
import { repositoryIn } from "../support/repository";
import { until } from "../support/server";

/** Cards signal to each other through files in their home. */
export const CONFINED = { write: ["~"] };

/** A swarm with an agent is confined, as it is by default, and so is any on a board that `confines`. */
export async function boardOnRepository({ script = () => "Done.", files, confines = false, ...config } = {}) {
  const board = await withAgent(script, { profile: { tools: ["read", "write", "shell", "delegate"] }, ...config });
  const repo = repositoryIn(board.dir, files);
  const begin = (cards, plan) => {
    const sandbox = confines || JSON.stringify([cards, plan]).includes('"prompt"') ? CONFINED : undefined;
    return board.start({ dir: repo.dir, workspace: "worktree", sandbox, cards, ...plan });
  };
  return Object.assign(board, { repo, begin, finish: async (cards, plan) => board.settled(await begin(cards, plan)) });
}

/** Makes cards start from the same commit, and merge in the order given. */
export const started = (key) => `touch "$HOME/${key}"`;
export const afterStartOf = (key) => until(`"$HOME/${key}"`);
export const afterMergeOf = (key) =>
  `until (cd ~/my?project 2>/dev/null; git log --branches=muster/??????????? --format=%s) | grep -q '^${key}:'; do sleep 0.05; done`;
export const pair = (first, second, more = {}) => [
  { key: "a", title: "A", run: `${afterStartOf("b")}; ${first}`, ...more },
  { key: "b", title: "B", run: `${started("b")}; ${afterMergeOf("a")}; ${second}`, ...more },
];
export const shell = (command) => ({ calls: [call("shell", { command })] });

/** The notes that a scripted agent has had on conflicts, and how many turns it has taken since the last of them. */
export function conflictsIn({ body }) {
  const isNote = ({ role, content }) => role === "user" && JSON.stringify(content).includes("conflicts with");
  const last = body.messages.findLastIndex(isNote);
  const turn = body.messages.slice(last).filter(({ role }) => role === "assistant").length;
  return { notes: body.messages.filter(isNote).map(({ content }) => content), turn };
}

/** An agent that runs one command for its card, and another for each conflict. */
export const resolving = (work, resolve) => (request) => {
  const { notes, turn } = conflictsIn(request);
  if (notes.length === 0) return request.turn === 0 ? shell(work) : complete(`Did ${request.card}.`);
  return turn === 0 ? shell(resolve) : complete("Resolved the conflict.");
};

export const keepBothSides = (file) => `grep -v '^[<=>]' ${file} > merged; mv merged ${file}`;
