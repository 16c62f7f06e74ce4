import { configSchema } from "../../../../lib/board/config";
import { BOUNDS, DEFAULTS } from "../../../../lib/board/limits";
import type { Profile } from "../../../../lib/board/profile";
import { figure, milliseconds, seconds } from "../../../../lib/board/prose";
import { KEYS_OF } from "../../../../lib/config/policy";
import { ASLEEP_MS, LOOK_AGAIN_MS } from "../../../../lib/system/clock";
import { prose } from "../../prose";
import { keySection } from "../section";

const KINDS: Record<Profile["kind"], string> = {
  model: "the built-in agent",
  acp: "agent programs",
  command: "commands",
  external: "external workers",
};

const schema = configSchema.shape.profiles.unwrap().valueType;
const INHERITED = configSchema.shape.defaults.unwrap().shape;

function facts(key: string) {
  const kinds = Object.entries(KEYS_OF).filter(([, keys]) => keys.some((each) => each === key));
  const users = Object.entries(KINDS).flatMap(([kind, words]) => (kinds.some(([each]) => each === kind) ? words : []));
  return [
    users.length < Object.keys(KINDS).length && `**For:** ${users.join(", ")}.`,
    !(key in INHERITED) && "It cannot be set in `defaults`.",
  ];
}

const ofProfile = { prefix: "profiles.*.", schema, facts };

const every = keySection({
  ...ofProfile,
  title: "Every profile",
  intro: prose`
    A profile is a named kind of worker. Its keys decide which of four kinds it is:

    | Kind | Written with | Who does the card |
    | - | - | - |
    | \`model\` | None of the keys below | [The built-in agent](worker-tools.md#the-built-in-agent) |
    | \`acp\` | \`agent\` or \`acp\` | [An agent program](providers.md#agent-programs), such as Claude Code |
    | \`command\` | \`command\` | [A shell command](worker-tools.md#command-workers) |
    | \`external\` | \`external: true\` | Whoever claims the card over the API |`,
  keys: {
    description: {},
    constraints: {},
    check: {},
    attempts: { details: "[A card's `attempts`](plan.md#cardsattempts) says what uses one up." },
    timeout: {
      details: prose`
        Time that a run spends waiting for an endpoint, a tool slot, its children, a peer or a person counts against
        neither \`timeout\` nor \`stall\`.

        Time for which the machine sleeps does not count either, so waking a laptop fails no healthy run. Muster takes
        any gap of over ${milliseconds(ASLEEP_MS)} in which it did not run for sleep. Setting the clock neither shortens
        nor lengthens a run's limits. A card whose pause ended during a sleep starts within
        ${milliseconds(LOOK_AGAIN_MS)} of waking.`,
    },
    workers: { default: "no limit of its own" },
    sandbox: { default: "the config's", details: "It takes the same values as [`sandbox`](#sandbox)." },
    delegates: { details: "`[]` allows none. An agent also needs `delegate` in its `tools`." },
    delegation: { details: "Its one key is [`sequential`](#delegationsequential)." },
  },
});

const processes = keySection({
  ...ofProfile,
  title: "A profile's processes",
  keys: {
    command: { details: "It runs as a card's `run` does. See [Command workers](worker-tools.md#command-workers)." },
    stall: {
      details:
        "A run that is silent for longer is stopped, and its attempt fails. Raise it for an agent program that runs long, silent commands.",
    },
    env: {
      details: prose`
        Without this key, a process gets only [the ordinary variables](environment.md), such as \`PATH\` and \`HOME\`.
        The values
        of the named variables are [masked](worker-tools.md#secrets-in-output) in what a worker prints.`,
    },
    proxy: {
      default: "the environment's",
      details: "`NO_PROXY` applies to it too, and loopback is never proxied. Webhooks use the `proxy` of `defaults`.",
    },
    queue: {
      details: prose`
        It needs [\`temporal\`](#other-machines). The graph, the limits, the budgets and every decision to retry stay on
        the board. A card whose queue has no worker, or no room, stays queued and says so.`,
    },
  },
});

const agents = keySection({
  ...ofProfile,
  title: "A profile of an agent",
  keys: {
    model: {
      details: prose`
        Muster splits the value at its first slash, so the model's own name may have slashes. The built-in agent needs a
        model. An agent program with no \`model\`, or with one that names no endpoint, runs [on your own
        login](providers.md#on-your-own-login).`,
    },
    fallback: {
      type: "list of `endpoint/model`",
      default: "that of `defaults`",
      details: prose`
        A run's chain is its model followed by its fallbacks, and it never uses a model outside that chain. Muster walks
        the chain for each request, so a conversation can move between providers and back. The card shows the model that
        answered last, and the transcript says why. [Answers and errors](providers.md#answers-and-errors) lists what
        causes a fallback.

        A malformed entry, or one on an unknown endpoint, is left out with a warning. If no entry is valid, the chain of
        \`defaults\` applies, also with a warning.`,
    },
    tools: {
      default: "`[read]` for the built-in agent",
      details:
        "`[]` gives none. An agent program has its own tools for files and commands, so only `delegate` and MCP servers count for it. [Worker tools](worker-tools.md) describes each.",
    },
    prompt: { details: "The agent is always given its card's briefing as well." },
    promptFile: { details: "A profile has this key or `prompt`, and not both." },
    budget: {
      default: `${figure(DEFAULTS.cardTokens)} tokens`,
      details:
        "It binds each card over all its attempts, and has the same keys as [a plan's `budget`](plan.md#budget).",
    },
    maxTurns: {
      details:
        "The agent is warned before its last turn, and the attempt fails if it goes on. It gets one more turn to read its children's results.",
    },
    agent: {
      details:
        "[Agent programs](providers.md#agent-programs) says how to install each. A card whose program is missing is blocked, and shows the command that installs it.",
    },
    acp: {
      details:
        "The program must speak version 1 of the protocol. If the profile has `agent` too, `acp` is the command, and `agent` says which of the known programs it is.",
    },
    permissions: {
      details: prose`
        | Value | What Muster allows without asking you |
        | - | - |
        | \`ask\` | The board's tools. |
        | \`edits\` | The board's tools, and reads, searches and edits inside the workspace. |
        | \`all\` | Everything that the sandbox allows. Without a sandbox, the program has all your rights. |

        \`edits\` still asks about commands, about links that lead out of the workspace, and about edits to \`.git\` or
        to a program's own settings. It is not a sandbox. Muster puts the program in the mode in which it asks, and sees
        only what it asks about. Programs read files and run some commands without asking, and the rules in your own
        settings for them still apply.

        Any other request blocks the card, and shows the exact command or change. Your answer, on the board or with
        \`muster permit\`, stands for that action on that card. After ${seconds(BOUNDS.permissionHoldSeconds)} without
        an answer, Muster ends the program to free its worker. A later answer resumes its session.

        Codex asks only from within a sandbox of its own. On Linux, that sandbox starts inside Muster's unless you are
        root, in which case only the commands that Codex asks about can run. On macOS it cannot start, so a confined
        Codex with \`ask\` or \`edits\` is blocked there. Remove \`permissions\`, or set \`sandbox: false\`.`,
    },
  },
});

const external = keySection({
  ...ofProfile,
  title: "A profile of external workers",
  keys: {
    external: {
      details: prose`
        These cards start in the same order and under the same limits as any others. A claim outlasts a restart of the
        server. A worker's artifacts must be in the card's workspace on the server's machine, and must have been written
        since the claim. [external-worker.js](../../examples/external-worker.js) is a whole worker.`,
    },
    lease: {
      details:
        "A worker that is silent for longer loses the card, which is offered again and uses no attempt. Whatever that worker sends afterwards gets 409.",
    },
  },
});

export const profileSections = [every, processes, agents, external];
