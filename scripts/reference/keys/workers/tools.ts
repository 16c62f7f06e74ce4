import { figure, milliseconds } from "../../../../lib/board/prose";
import { PAGE_CHARACTERS } from "../../../../lib/runners/briefing-text";
import { START_MS } from "../../../../lib/runners/model/tools/mcp/connection";
import { SILENCE_MS } from "../../../../lib/runners/model/tools/mcp/tools";
import { RESULT_CHARACTERS } from "../../../../lib/runners/model/tools/tool-context";
import type { Tool } from "../../../../lib/runners/tool";
import { MOST_STDOUT } from "../../../../lib/system/processes/run-process";
import { fieldsIn, fieldTable } from "../../fields";
import type { Block } from "../../markdown";
import { code, codeList, heading, list, table } from "../../markdown";
import { prose } from "../../prose";
import { topic } from "../section";
import { BOARD_TOOLS, OUTPUT_TOOL, WORKSPACE_TOOLS } from "./sample-tools";

const OF_MESSAGES = ["send_message", "read_messages", "read_notes", "add_note"];

function describeTool({ name, description, details = [], inputSchema }: Tool): Block {
  // Later paragraphs of a description are about one run, such as its peers or its profiles.
  const [opening] = description.split("\n\n");
  return [heading(3, code(name)), `> ${opening}`, fieldTable(fieldsIn(inputSchema, true)), list(details)];
}

const board = topic(
  "The board's tools",
  "Every agent has `complete`, `fail`, `ask` and `read_handoff`, whatever its profile's `tools`. That includes agent programs.",
  BOARD_TOOLS.filter(({ name }) => name !== "delegate" && !OF_MESSAGES.includes(name)).map(describeTool),
);

const workspace = topic(
  "The workspace's tools",
  "These are the built-in agent's. Its profile's [`tools`](config.md#profilestools) chooses among them:",
  table(
    ["In `tools`", "The agent gets"],
    WORKSPACE_TOOLS.map(({ set, tools }) => [code(set), codeList(tools.map(({ name }) => name))]),
  ),
  prose`
    The file tools refuse these paths:

    - Any path that leads outside the card's workspace, by its name or through a symbolic link.
    - Muster's home, if the workspace contains it.
    - For a write, anything under a \`.git\`, where a hook or a setting would be a command.
    - A [credential file](#credential-files), which only \`list\` shows.`,
  WORKSPACE_TOOLS.flatMap(({ tools }) => tools).map(describeTool),
  describeTool(OUTPUT_TOOL),
  prose`
    A page has at most ${figure(PAGE_CHARACTERS)} characters, and fewer for a small context. Muster keeps the first and
    last ${figure(MOST_STDOUT / 2)} characters of a command's output, and the first ${figure(RESULT_CHARACTERS)}
    characters of an MCP server's result.`,
);

const delegation = topic(
  "Delegation",
  prose`
    A card can hand work to other cards, which are its children. They stand on the board under their parent, with their
    own runs, attempts and budgets. An agent uses this tool, if its profile's \`tools\` has it. A command or an external
    worker uses \`muster add\`, \`muster run\` or the API, with its run's token.`,
  BOARD_TOOLS.filter(({ name }) => name === "delegate").map(describeTool),
  prose`
    The number of tasks comes from [\`delegation.maxBatch\`](config.md#delegationmaxbatch).
    The description goes on to list the profiles and named checks, and to state the
    [policy](config.md#delegationsequential), as they were when the run started.

    - Muster checks the whole batch before it makes any child.
    - A task's own profile outranks the call's. With neither, the task takes its parent's profile.
    - \`after\` names tasks of this batch or earlier children. A key that has been used again means the newest.
    - In a sequence, a failure does not stop the later tasks.
    - A plan that a card runs becomes one batch, with the order of its phases turned into dependencies. It can choose
      profiles, but cannot bring a command, a model, a directory, a gate or a bound.

    ### Children's results

    - A failure, a timeout and a cancel are results too. They go to the parent, and do not fail the swarm. A child that
      is stranded below a failed sibling is cancelled.
    - A waiting parent holds no worker and its clocks stop, so nesting works with \`workers: 1\`. The parent gets a
      worker back ahead of any new card. Its call returns only then, even if its \`wait\` has passed.
    - Steering reaches a waiting parent when its wait ends.
    - Inside a card, \`muster run\` prints every child's result in full, and \`muster wait\` takes a child's id or key.
    - If a command exits with results unread, its card is done only when they are in, and they are added to its summary.
      An external worker's \`complete\` gets 400 while a child is unfinished.
    - When a parent ends, its unfinished children are cancelled. If only its attempt fails, they carry on, and its next
      briefing lists them under \`children\`.
    - A run that starts again after a crash and sends the same batch gets the same children. The same holds after a
      deferral or a question, unless one of those children failed.`,
);

const messages = topic(
  "Messages and notes",
  prose`
    An agent has these tools in a swarm with \`topology: hybrid\`. A reviewer never has them, and nor does a
    candidate of a \`bestOf\`.
    [Limits](limits.md#messages) has their bounds.`,
  BOARD_TOOLS.filter(({ name }) => OF_MESSAGES.includes(name)).map(describeTool),
  prose`
    ### Delivery

    | A message's state | Meaning |
    | - | - |
    | \`queued\` | No worker of the recipient has been given it yet. |
    | \`delivered\` | A worker has been given it, which does not mean that the worker acted on it. |
    | \`undeliverable\` | The recipient ended without it. If that card is retried, it still gets the message. |

    A card that has not started finds its messages in its briefing. An agent at work is given them between its turns,
    and cannot complete with one unread. A command or an external worker that is already at work has to ask for them.

    Muster quotes every line under the sender's key, with a caution that these are another worker's words and not a
    person's. Notes are labelled in the same way. They are read only on request.

    ### Waiting for a reply

    A run that waits gives up its worker and its clocks stop, so asking works even with one worker. A queued recipient
    starts ahead of other cards of its priority. The sender keeps the files that it owns, unless it has unfinished
    children or is asking its parent.

    The wait ends when the recipient replies or ends, when another card asks the sender something, or when the time is
    up. The sender then carries on as soon as a worker is free. If no reply can come, as from a card that starts only
    after the sender, there is no wait and the answer says why.`,
);

const mcp = topic(
  "Tools of MCP servers",
  prose`
    A profile gets the tools of each [MCP server](config.md#an-mcp-server) that its \`tools\` names. The built-in agent
    sees each tool as \`server__tool\`.

    - The agent gets the text of a result. Images and audio are left out, and a server's prompts and resources are not
      offered.
    - Each run has its own connection or its own process, which ends with the run.
    - If a server cannot be reached within ${milliseconds(START_MS)}, the attempt fails before the model is asked.
    - A call fails after ${milliseconds(SILENCE_MS)} with neither a result nor a report of progress.
    - A server may speak the protocol's revision 2026-07-28, or an earlier one. Muster tries the earlier handshake
      first, so a \`command\` that speaks only the newest is started twice.`,
);

export const toolTopics = [board, workspace, delegation, messages, mcp];
