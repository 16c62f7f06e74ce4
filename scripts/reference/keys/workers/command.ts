import { briefingSchema } from "../../../../lib/board/briefing";
import { figure } from "../../../../lib/board/prose";
import { INPUT_CHARACTERS, TRY_LATER } from "../../../../lib/runners/command/command-runner";
import { writtenSchema } from "../../../../lib/runners/command/handoff-file";
import { prose } from "../../prose";
import { shapeTable, topic } from "../section";

const BRIEFING = shapeTable(briefingSchema, {
  goal: "The swarm's goal.",
  variables: "A saved plan's inputs and the card's item, as the environment has them.",
  card: "The card's `id`, `key`, `title` and `prompt`.",
  item: "What the card is to work on, if its parent has `each`.",
  inputs:
    "The handoffs of earlier cards. Each has `from`, `status`, `summary`, `data` and `artifacts`. One from another repository also has `git`.",
  attempts: "The card's failed attempts. Each has its `error`, and the path of its check's `log` if there is one.",
  feedback: "What people and reviewers have told the card.",
  interrupted:
    "Set if the command was cut short last time. It has the `reason`, and `files`, which is `clean` or `kept`.",
  review: "Set if the run is to review its first input, and hand off `data.verdict`.",
  candidates: "For a judge, the letters of the inputs to choose among. It hands off `data.winner`.",
  previous: "What the card handed off before a review sent it back.",
  requirements: "What the work will be held to: `check`, `planCheck`, `protect`, `output`, `owns` and `worktree`.",
  attachments: "The `name` and `path` of each file that people gave the card.",
  messages: "All that the card's peers have sent it so far.",
  children: "The cards that its earlier runs delegated.",
});

const HANDOFF = shapeTable(writtenSchema, {
  summary: "What later cards read. Without it, the summary is the standard output.",
  data: "Any JSON. The card's `output` is checked against it.",
  artifacts:
    "Paths of files inside the workspace. Muster copies them into its home, and later cards get the paths of the copies.",
});

export const commandTopic = topic(
  "Command workers",
  prose`
    A card's \`run\`, or a profile's \`command\`, runs under \`/bin/sh -c\` in the card's workspace. Of the server's
    environment, it gets only the ordinary variables and those in its profile's [\`env\`](config.md#profilesenv). Muster
    adds [variables of its own](environment.md), such as \`MUSTER_CARD\`, \`MUSTER_BRIEFING\` and \`MUSTER_HANDOFF\`.
    [card.js](../../examples/tasks/card.js) is a whole worker in Node.

    The \`muster\` that runs the card comes first on the \`PATH\`, in a folder that holds nothing else. The same holds
    for checks, \`setup\`, an agent's shell and agent programs, on any machine.

    When a run ends, so do the processes that it started. Outside the sandbox there is one exception: a command that
    exits 0 may leave a daemon that has a process group of its own and has closed its output.

    ### The briefing

    The command gets its briefing as Markdown on standard input, where the inputs share ${figure(INPUT_CHARACTERS)}
    characters. \`MUSTER_BRIEFING\` names a JSON file with every input in full. The fields \`goal\`, \`card\`,
    \`inputs\`, \`attempts\` and \`feedback\` are always there, and the other fields only when they apply.

    ${BRIEFING}

    ### Exit codes

    | Exit code | Result |
    | - | - |
    | 0 | The card hands off. |
    | ${TRY_LATER} | The run defers, and uses no attempt. |
    | Any other | The attempt fails. Its error is the end of standard error, or the end of standard output if standard error is empty. |

    ### The handoff file

    A handoff's summary is the command's standard output, trimmed. To hand on more, write JSON to the file that
    \`MUSTER_HANDOFF\` names:

    \`\`\`sh
    echo '{"summary": "Built.", "data": {"warnings": 0}, "artifacts": ["out/report.md"]}' > "$MUSTER_HANDOFF"
    \`\`\`

    ${HANDOFF}

    Each field is optional, and the JSON may have comments and trailing commas. A faulty handoff fails the attempt.
    [Limits](limits.md#runs-and-their-results) has the largest sizes.

    ### A command that is cut short

    A command is cut short if its run is lost after the command may have begun, and before its result is recorded. The
    cause may be a crash, a shutdown, a lost helper process or machine, a full disk, a restore or an import.

    Muster cannot tell how much of the work is done, so it blocks the card until a person retries it. If \`attempts\` is
    above 1, which says that the command is safe to repeat, it starts again without asking. Neither uses an attempt. A
    setup, a check, a merge and a review always start again by themselves.

    | Its workspace | It starts again | \`MUSTER_INTERRUPTED\` |
    | - | - | - |
    | A worktree | On the commit that the lost run began from. What was there is kept under a ref, and ignored files are set aside. | \`clean\` |
    | A scratch folder of its own | In an empty folder. The old folder is set aside. | \`clean\` |
    | A directory, or a scratch folder that a parent shares with its children | On the files as they are. | \`kept\` |

    The transcript says where the old files are. They lie beside the workspace, in a folder that ends in
    \`.before-RUN\`, until you delete them. What \`copy\` and \`setup\` made stays, and is made again if the command
    changed it.

    The merged work of the command's children stays too, so they are not done again. If that work rests on the half-done
    files, the card fails, and a retry does it all afresh.`,
);
