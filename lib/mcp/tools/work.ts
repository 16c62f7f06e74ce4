import { z } from "zod";
import { flag } from "../../board/fields";
import { sum } from "../../board/lists";
import { count } from "../../board/words";
import { contract } from "../../contract";
import type { Diff } from "../../contract/changes";
import { id } from "../../contract/inputs";
import { identify, offsetField, subjectField } from "../collect";
import { endOfLog, logFrom } from "../log";
import { headline, page } from "../text";
import { mcpTool } from "../tool";

/* These tools show what a worker did, as opposed to what it says that it did. */

const diff = mcpTool({
  name: "diff",
  operation: "getCardDiff",
  description:
    "Read what a card has changed in git, or a swarm's done cards together: the changed files, and then the patch.",
  readOnly: true,
  input: z.strictObject({
    id: subjectField,
    path: contract.getCardDiff.input.shape.path,
    stat: flag.optional().describe("Give only the files, with the lines added and removed."),
    offset: offsetField,
  }),
  async call({ id: written, path, stat, offset = 0 }, { ask }) {
    const { kind, id } = await ask((api) => identify(written, api));
    const { files, patch } = await ask((api) => api[kind === "card" ? "getCardDiff" : "getSwarmDiff"]({ id, path }));
    if (files.length === 0) return path === undefined ? "No file has changed." : `${path} has not changed.`;
    const total = `${count(files.length, "file")} changed, +${sum(files, ({ added }) => added)} -${sum(files, ({ removed }) => removed)}`;
    const cut = path === undefined ? ' (left out of the patch: ask for it by "path")' : " (only its start fits)";
    const lines = files.map((file) => fileLine(file) + (file.truncated && !stat ? cut : ""));
    return page([total, ...lines, ...(stat ? [] : ["", patch])].join("\n"), offset, "diff", { id, path, stat });
  },
});

function fileLine({ path, from, added, removed, binary }: Diff["files"][number]): string {
  return `${from === null ? "" : `${from} → `}${path} ${binary ? "binary" : `+${added} -${removed}`}`;
}

const log = mcpTool({
  name: "log",
  operation: "getTranscript",
  description:
    "Read the end of a card's output, with that of its tools, setup and checks. Use it to learn why a card failed.",
  readOnly: true,
  input: z.strictObject({
    id: id.describe("The id of a card."),
    offset: offsetField.describe("Read from this character instead. The start is 0."),
  }),
  call: ({ id, offset }, { ask }) =>
    ask(async (api) => {
      const card = await api.getCard({ id });
      if (card.runs.length === 0) return `${headline(card)}\nIt has not run.`;
      return offset === undefined ? `${headline(card)}\n${await endOfLog(card, api)}` : logFrom(offset, card, api);
    }),
});

export const workTools = [diff, log];
