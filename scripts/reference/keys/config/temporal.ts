import { configSchema } from "../../../../lib/board/config";
import { milliseconds, seconds } from "../../../../lib/board/prose";
import { PATIENT_BEATS } from "../../../../lib/fleet/fleet";
import { PAUSES_SECONDS } from "../../../../lib/fleet/remote-tree";
import { SESSION_DAYS } from "../../../../lib/fleet/worker/files";
import { IDLE_MS } from "../../../../lib/workspaces/git/checkout-pool";
import { prose } from "../../prose";
import { keySection, topic } from "../section";

const temporal = keySection({
  title: "Other machines",
  intro: prose`
    Temporal carries the runs of a profile with a [\`queue\`](#profilesqueue) to the machines that run
    \`muster worker\`. A machine takes its key and certificates from the \`temporal\` section of its own home's config.
    Relative paths start at the home.`,
  prefix: "temporal.",
  schema: configSchema.shape.temporal.unwrap(),
  keys: {
    address: {},
    namespace: {},
    keyEnv: {},
    tls: {},
    caFile: { default: "the system's authorities" },
    certFile: {},
    keyFile: {},
    serverName: {},
    heartbeat: {
      type: "duration, a second or more",
      details: prose`
        The board's setting is the one that counts. A machine cannot tell a board that is down from a broken network, so
        an unfinished command is sure to survive only an outage of up to two thirds of this time.`,
    },
    gitRemote: {
      details: prose`
        The board's setting is the one that counts. The board and each machine must be able to push to the remote with
        their own credentials.

        Commits travel under \`refs/muster/runs/\`, which is not a branch. Muster deletes a run's ref when the run ends,
        and you can delete one that a crash leaves. **Commits that you have not pushed therefore reach the remote**, and
        whoever can read it. Git LFS objects do not travel.`,
    },
  },
});

const workings = topic(
  "How a queue works",
  prose`
    Temporal's history holds only a run's id and the length of the heartbeat. Once a machine has claimed a run, it talks
    only to the board. It makes all the requests itself, so it needs no open port.

    | On the machine | On the board |
    | - | - |
    | Commands, agent programs and their logins | The built-in agent's conversation, and the exchange with an agent program |
    | The built-in agent's file tools, shell and MCP servers | The board's tools, such as \`complete\`, \`ask\`, \`delegate\` and messages |
    | A worktree's \`setup\`, and checks | Model requests, with their keys, limits and budgets |
    | The values of a profile's \`env\`, from the worker's environment | Transcripts, artifacts, commits and merging |

    The artifacts and attachments in a briefing are copied to the machine first. Files that arrive later, with a child's
    result or a message, have the board's paths. An agent reads those with \`read_artifact\`, and a command reads them
    over the API.

    ### Workspaces on a machine

    | Workspace | On a machine |
    | - | - |
    | \`worktree\` | The machine makes a copy of the card's worktree, with its \`copy\` files and its \`setup\`. The work comes back as commits. |
    | \`scratch\` | The card gets a directory in the worker's home. Only artifacts come back, and a run on another machine starts with none of its files. |
    | \`dir\` | The card works at the same path if the machine has it, and otherwise as in \`scratch\`. Starting such a swarm gives a warning. |

    Each run gets a new copy, so \`setup\` runs again for each attempt. It does not run in the board's own worktree,
    which a reviewer without a queue uses. Without a worktree, a reviewer on another machine sees only the artifacts.
    The diff of a running card shows only what has come back.

    A machine keeps its clean checkouts for ${milliseconds(IDLE_MS)}. It never deletes work that the board lacks. It
    keeps that work under a ref in its clone, in \`workers/\` in its home, and logs where. It keeps scratch directories
    too.

    An agent program's session stays on its machine for ${SESSION_DAYS} days. On any other machine, the program starts
    afresh from its briefing and its worktree.

    ### When part of a queue fails

    | Fault | What happens |
    | - | - |
    | A run is delivered twice | The second claim is refused before anything starts. |
    | A run is never delivered | The board sends it again. After ${PATIENT_BEATS} heartbeats, the card is deferred and says why. |
    | A worker is killed or cut off | After the heartbeat, its runs count as lost and use no attempt. A worker that is cut off stops them by itself. |
    | A worker freezes | The same happens, but Temporal may hand it new runs. Those are delivered again or deferred, and use no attempt. |
    | A worker wakes late | It is told that the run is over, and stops. Its result is refused. |
    | A worker gets SIGTERM | It takes no more runs, and finishes those that it has. After \`--drain\` it hands them back with their work. |
    | The board restarts | Commands go on, and a check starts again on its machine. An agent's work is fetched, and its conversation resumes in a new run. |
    | The board stays down | After the heartbeat, machines stop what is unfinished. They keep finished results until the board is back. |
    | Temporal restarts or stays down | Claimed runs are not affected. New runs wait for it, and say so. |
    | The git remote cannot be reached | The card is deferred. Finished work is first offered again for ${seconds(PAUSES_SECONDS.reduce((sum, pause) => sum + pause))}. |`,
);

export const temporalSections = [temporal, workings];
