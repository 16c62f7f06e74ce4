import { BOUNDS } from "../../../../lib/board/limits";
import type { AgentProgram } from "../../../../lib/board/profile";
import { AGENT_PROGRAMS } from "../../../../lib/board/profile";
import { milliseconds, seconds } from "../../../../lib/board/prose";
import { PROTOCOL_OF } from "../../../../lib/config/protocols";
import { PRESETS } from "../../../../lib/runners/acp/presets";
import { WITHOUT_KEYRING } from "../../../../lib/runners/acp/programs/stores";
import { SYNC_MS } from "../../../../lib/runners/acp/state/stand-in";
import { CALL_MS } from "../../../../lib/runners/acp/turn";
import { code, list, table } from "../../markdown";
import { prose } from "../../prose";
import { topic } from "../section";

const REPORTS: Record<AgentProgram, [usage: string, atLimit: string]> = {
  claude: [
    "The turn's tokens, and their cost at API prices",
    "The login rests, until the limit's reset if there is one.",
  ],
  codex: ["The turn's tokens", "The login rests, until the limit's reset if there is one."],
  gemini: ["The turn's tokens", "The login rests."],
  opencode: ["Only its last request's tokens, and their cost if it knows it", "Each card is deferred by itself."],
};

const byProgram = (header: string[], cellsOf: (agent: AgentProgram) => string[]) =>
  table(
    ["Program", ...header],
    AGENT_PROGRAMS.map((agent) => [PRESETS[agent].title, ...cellsOf(agent)]),
  );

const PROGRAMS = byProgram(["`agent`", "Muster runs", "Its model API", "Install it with"], (agent) => {
  const { program, args, install } = PRESETS[agent];
  return [agent, [program, ...args].join(" "), PROTOCOL_OF[agent], install].map(code);
});

const USAGE = byProgram(["What it reports", "At a usage limit or an expired login"], (agent) => REPORTS[agent]);

const KEYRING_FIXES = list(
  AGENT_PROGRAMS.flatMap((agent) =>
    WITHOUT_KEYRING[agent] ? `For ${PRESETS[agent].title}, ${WITHOUT_KEYRING[agent]}.` : [],
  ),
);

const programs = topic(
  "Agent programs",
  prose`
    Muster starts the program for each run, speaks the Agent Client Protocol (ACP) with it, and ends its whole process
    tree afterwards. A profile's [\`acp\`](config.md#profilesacp) names any program that is not in this table.

    ${PROGRAMS}

    ### A program's run

    The program gets [the board's tools](worker-tools.md#the-boards-tools) from an MCP server named \`board\`, with a
    token that ends with the run. It also gets the MCP servers in its profile's \`tools\`. Its words, thoughts, tool
    calls and plans stream into the transcript.

    | When | Then |
    | - | - |
    | It calls \`complete\` | The card hands off. Nothing else counts as success. |
    | Its turn ends with no conclusion | It is reminded once. The second time, the attempt fails with its last words. |
    | It calls \`ask\` | The program is ended, and its worker is freed. The answer resumes its session. |
    | A person steers it | Its turn is cancelled, and the message is its next prompt. |
    | It is silent for longer than \`stall\` | It is stopped, and the attempt fails. |
    | It crashes | The attempt fails, with the end of its standard error. |

    A run that was blocked, deferred or interrupted carries on in the same session. If the program cannot resume that
    session, a new one gets the briefing and is told that work was begun.

    When a program delegates, the call returns at once, and the program is prompted with the results after it ends its
    turn. Under \`delegation.sequential\`, the results come in the call itself. Programs give up on a tool after about a
    minute, so if the call takes over ${milliseconds(CALL_MS)}, Muster ends the turn and later prompts once with all the
    results. Either wait frees the worker, and counts as neither a stall nor a missing \`complete\`.

    ### On your own login

    If the profile's \`model\` names no endpoint, the program uses the login and the settings that it has in your
    terminal. Muster passes on [the variables](environment.md) that say where that login is, including switches for a cloud
    such as \`CLAUDE_CODE_USE_BEDROCK\`. A key in Muster's environment, including \`AWS_SECRET_ACCESS_KEY\`,
    reaches the program only if the profile's \`env\` names it.

    Muster charges the card at the end of each turn, by what the program reports or else by an estimate. One turn is
    often the whole card, so **a budget stops the next turn or card, and not the one that is under way**. For a hard
    limit, go [through the gateway](#through-the-gateway).

    ${USAGE}

    Tokens that come with no cost are charged at the catalogue's price. Under a limit in USD, Codex and Gemini CLI do
    not start on a model that the catalogue lacks. Any other program is blocked after its first turn that has no cost,
    because Muster cannot know that beforehand.

    While a login rests, the cards of every profile on it are deferred. They keep their work and use no attempt. If no
    reset is known, one card tries again every ${seconds(BOUNDS.longestPauseSeconds)}, and the others follow once it
    gets an answer. Profiles share a login when they have the same program and name the same credentials in \`env\`.

    A provider's outage defers only the card that met it. OpenCode reports every refusal by its provider in the same
    way, so Muster treats each as an outage. OpenCode also waits out a \`Retry-After\` in silence, and the attempt fails
    if that takes longer than \`stall\`.

    ### A login in the sandbox

    A confined program works in a folder of its card's in place of yours, so it can leave nothing that your own runs of
    it would obey. [stores.ts](../../lib/runners/acp/programs/stores.ts) lists what that folder gets.

    | Your | What the program gets |
    | - | - |
    | Settings, instructions, skills, hooks and plugins | It reads them. No change reaches you. |
    | Login | It gets a copy for the run. Refreshed tokens and their expiry pass both ways every ${milliseconds(SYNC_MS)}. No other change reaches you. |
    | Sessions, history and memories | It sees none. Its own stay with the card, and your terminal does not list them. |
    | Logins for other programs | It sees none. |
    | \`~/.aws\`, or Google's default credentials | It reads them, if a variable, its settings or OpenCode's \`model\` turns that cloud on. It cannot save a refreshed AWS SSO token. |

    - The program's commands can read its login, and could replace its tokens with others. Go through the gateway to
      keep a secret from it.
    - Two runs that refresh at the same moment can void the token of one. That card is deferred, and its next run has
      the new token.
    - Muster does not know where any other program keeps its files. Name the folder in the profile, as in
      \`sandbox: { write: [~/.my-agent] }\`.

    The sandbox closes the keyring, because D-Bus can start a process outside it. It also closes the keychain of macOS,
    where Claude Code keeps its login. The card then says that the program is not signed in.

    ${KEYRING_FIXES}

    ### Through the gateway

    If the profile's \`model\` names an endpoint, the program's requests go through Muster. The endpoint's limits,
    fallback, metering and budgets then bind every request, including the side requests that programs leave out of their
    own reports.

    - The gateway translates nothing, so every endpoint in the chain needs the program's model API.
    - The program gets the run's token as its key, and never the endpoint's key.
    - Every request goes to the chain's model, whichever model the program asks for.
    - Claude Code, Codex and Gemini CLI get a fresh settings directory in place of yours. OpenCode reads your settings.
    - A confined program sees no login, and works with \`sandbox: { network: [] }\`.

    Any other program gets \`MUSTER_MODEL\` and [the variables](environment.md) that its provider's SDK reads. The
    gateway binds it only if it uses them.`,
);

export const programTopics = [programs];
