import { figure, milliseconds, names, seconds, see, terms } from "../../../board/prose";
import { PROVIDERS } from "../../../board/providers";
import { LINK_SECONDS } from "../../../board/token";
import { list } from "../../../board/words";
import { PROGRAM_CONTEXT, WORKING_ROOM } from "../../../features/setup/checks/least-context";
import { KEYED_APIS } from "../../../features/setup/offers";
import { LOCAL_PROVIDERS } from "../../../gateway/servers";
import { GIVE_WAY_MS } from "../../../server/host";
import { type Details, exitCodes } from "./shared";

const keyedOffers = KEYED_APIS.map(({ name, title, keys }) => [
  name,
  `${keys.map((key) => `\`${key}\``).join(" or ")} is set. The built-in agent does the work, on ${title}'s API.`,
]);
const localPorts = LOCAL_PROVIDERS.map((name) => `${new URL(PROVIDERS[name].url ?? "").port} (${name})`);

export const SETUP: Details = {
  "muster serve": [
    "It prints a link that signs a browser in as the owner, and opens it. Into systemd's journal it prints only the address. Under another service manager, discard its standard output, so that the link stays out of the logs. In a home that has never been used, it starts a sample swarm. In a checkout, `npm start -- --port 5000` builds Muster and then runs this command.",
    "Only a running server fires schedules, follows pull requests and applies `retention`. A second server on the same home is refused, and told the address of the first.",
    "A `--host` other than loopback is refused unless the config has a `publicUrl`. Muster speaks plain HTTP, so let only your TLS proxy reach the port.",
    "On Ctrl-C, SIGTERM or SIGHUP, the server starts no more cards, stops the live runs and exits 0. `--drain` first gives those runs time to finish, and a second signal ends that wait. The next server starts the stopped runs again, and they use no attempt. A command with only one attempt waits for `muster retry` instead, because it may not be safe to repeat.",
    `If a background host has the home, the server takes over from it. The host's live runs get ${milliseconds(GIVE_WAY_MS)} to finish, and are then stopped in the same way.`,
  ],
  "muster init": [
    "It looks at which variables are set, which programs are on PATH and which model servers are running. It runs no agent and stores no key. Each choice becomes a profile of that name in the home's `config.yaml`, and the offers that you do not choose are written there as comments. With no terminal and no `--use`, nothing is chosen.",
    names("Choice", "It is offered when", {
      claude: "Claude Code is installed. It does the work, on your own login.",
      codex: "Codex is installed. It does the work, on your own login.",
      opencode: "OpenCode is installed. It does the work, on your own login.",
      gemini: "Gemini CLI is installed, and `GEMINI_API_KEY` or `GOOGLE_CLOUD_PROJECT` is set.",
      ...Object.fromEntries(keyedOffers),
      local: "Always. The built-in agent does the work, on a model server of your own.",
    }),
    `For \`local\`, it asks this machine's ports ${list(localPorts, localPorts.length)}, or those that \`LLAMA_ARG_PORT\` and \`OLLAMA_HOST\` name. It takes the first server that answers, and prefers a model that can call tools. Any further server is offered under its own name. If none answers, put your server's \`url\` and your model's name in the config.`,
    "These profiles let the built-in agent change files. For one that only reads, set its `tools` to `[read]`. If the home has a config already, `--use` adds to it and changes none of its entries. In a terminal, the command asks again for as long as the config has no profile.",
    "In a repository with no `muster.yaml`, it also proposes one and asks whether to write and trust it, even if the home has a config already. With no terminal, or with `--use`, it only shows the proposal unless you add `--yes`.",
    see("project", "What muster init proposes"),
  ],
  "muster trust": [
    "A `muster.yaml` can run commands, so no swarm starts in its repository until you have trusted it. You can still save drafts and plans there.",
    "With no terminal and no `--yes`, it trusts nothing and exits 2. Any later change to the file needs your trust again.",
    see("project", "Trust"),
  ],
  "muster schema": [see("plan", "Completion in an editor")],
  "muster doctor": [
    "It sees the variables of the shell that you run it in, so start the server from the same one.",
    terms("For", "It checks that", {
      "The config": "It loads with no fault or warning. Each one is given with its line.",
      "`muster.yaml`": "It loads and is trusted. Its profiles are then checked too.",
      git: "It is installed, and is new enough for worktrees.",
      GitHub: "There is a token. The token is not tried, and having none is a problem only if the config has `github`.",
      "Each model and fallback": `Its key is set and its endpoint lists it. Its context must hold the profile's prompt and tools with ${figure(WORKING_ROOM)} tokens to spare, or ${figure(PROGRAM_CONTEXT)} tokens for an agent program. The model is then asked for one tool call, which spends a few hundred tokens.`,
      "A budget in USD": "Each model has a price.",
      "An agent program or a command":
        "It is installed. It is not run, so an expired login shows only when a card starts.",
      "An MCP server": "It starts or answers, and has tools.",
      "A profile's `env`": "Each variable is set.",
      "A worker that can write": "The sandbox works.",
      "A queue": "Temporal answers.",
    }),
    exitCodes({ done: "All is well.", failed: "It found a problem." }),
  ],
  "muster mcp": [
    "It uses the home's server, or starts a background host, which finishes the work even if the agent leaves. A host has only the environment that the agent gave this command, so run `muster serve` if your profiles need keys from your shell.",
    "An agent cannot name a directory. Its cards work in the board's directory, or in scratch directories if the board has none. To have them work on a project, run `muster boards add NAME --dir .` there, and pass `--board NAME`.",
    "With no `MUSTER_TOKEN`, the first `muster mcp` makes a token in the `agent` role and keeps it as `mcp-token` in the home. Every later one shares that token. If you revoke it, they are all refused until you delete the file. To tell agents apart or give one a budget, make each a token with `muster token --role agent`, and set `MUSTER_TOKEN` in its entry.",
  ],
  "muster token create": [
    "It prints only the secret, or the link, on standard output. Muster stores a hash of it. Send a token as `Authorization: Bearer TOKEN`, put it in `MUSTER_TOKEN` for the command line, or open `/?token=TOKEN` to sign a browser in.",
    names("Role", "It may", {
      owner: "Do everything, which includes running commands as you. It cannot be narrowed.",
      agent: "Read the board, create swarms and cards from your profiles, and control what it created.",
      reviewer: "Read the board, review, approve, drop, comment, answer, attach files, retry and pause.",
      worker: "Claim cards as an external worker, or serve a queue. It reads only the runs that it claims.",
    }),
    "A token with `--board` uses the first of its boards in place of `default`, unless `default` is one of them. A token with `--profile` sees only those profiles' cards and the swarms that have one, but sees its own swarms whole. Its cards can delegate only to those profiles. A role is not a sandbox: an agent that may use a profile with a shell can ask it for anything, so narrow its profiles.",
    "A daily budget covers all the token's swarms, and each model request is reserved against it. When too little is left, a card is deferred until midnight UTC and uses no attempt. If one request needs more than the whole budget, the card asks for a person instead.",
    `A link works once, within ${seconds(LINK_SECONDS)}. It sets a cookie with a new secret, which works until you revoke the token. The link starts with \`publicUrl\` if the config has one. A chat program that previews links will use it up, so send it formatted as code.`,
  ],
  "muster token revoke": [
    "The token's open streams and waits end at once. Runs that it claimed are interrupted and use no attempt, and their open children are cancelled. Its name can never be used again, so no later token inherits its swarms or its idempotency keys.",
    "The home's own token is not revoked this way. To replace it, delete `token` in the home and restart the server.",
  ],
};
