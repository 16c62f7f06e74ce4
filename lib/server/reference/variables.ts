import { figure } from "../../board/prose";
import { KEYED_APIS } from "../../features/setup/offers";
import { RANGE } from "../../sandbox/ports";

export interface VariableGroup {
  title: string;
  about?: string;
  /** Variables that mean the same share a key, with spaces between them. */
  variables: Record<string, string>;
}

export const READ: VariableGroup[] = [
  {
    title: "The command line",
    variables: {
      MUSTER_HOME: "The home. It is `~/.muster` by default.",
      MUSTER_URL: "The server that commands use, in place of the home's. It starts with `http://` or `https://`.",
      MUSTER_TOKEN: "The token that commands send, in place of the home's.",
      NO_COLOR: "Turns colour off.",
      TERM: "With `dumb`, progress is printed as plain lines.",
      BROWSER: "With `none`, `muster serve` opens no browser. It still adds the sample swarm.",
      TZ: "The time zone of `muster cost` and of new schedules. It is a zone's name, the path of its file, or whole hours such as `JST-9`.",
      GOOGLE_CLOUD_PROJECT: "`muster init` offers Gemini CLI if this or `GEMINI_API_KEY` is set.",
      "LLAMA_ARG_PORT OLLAMA_HOST": "Where `muster init` looks for llama.cpp and Ollama.",
      [KEYED_APIS.flatMap(({ keys }) => keys).join(" ")]:
        "`muster init` offers a profile for each provider whose key is set.",
    },
  },
  {
    title: "The server",
    about:
      "The server reads its environment once, so restart it after you change a variable. It reads a model's key or a webhook's secret only from a variable that the config names, and never stores one.",
    variables: {
      MUSTER_LOG_LEVEL: "How much goes in the log. It is `info` by default.",
      "GH_TOKEN GITHUB_TOKEN":
        "The token for GitHub, in that order. With neither, Muster asks `gh auth token`, which needs no restart. The token must read issues, checks and actions, and write pull requests. No worker gets it unless its profile's `env` names it.",
      SSH_AUTH_SOCK: "It goes only to Muster's own git, in your repository.",
    },
  },
  {
    title: "Proxies and certificates",
    about:
      "Set these where the server starts, and where each `muster worker` does. They apply to model requests, webhooks, MCP servers and GitHub's API, and are passed on to every process that works on a card.",
    variables: {
      "HTTPS_PROXY HTTP_PROXY":
        "The proxy for `https:` addresses, and the one for `http:` addresses. With no scheme, it is `http://`.",
      ALL_PROXY: "The proxy to use where one of those is not set. Any of the three may be `socks5://`.",
      NO_PROXY: "What is reached directly: hosts with their subdomains, `host:port`, addresses, ranges, or `*`.",
      "NODE_EXTRA_CA_CERTS SSL_CERT_FILE":
        "Absolute paths of PEM files, whose authorities Muster trusts as well as Node's own. If the first is not set, a process gets the value of the second in it.",
    },
  },
];

export const SET: VariableGroup[] = [
  {
    title: "Every process of a card",
    variables: {
      MUSTER_CARD: "The card's key.",
      MUSTER_ATTEMPT: "The attempt's number, from 1.",
      MUSTER_BRIEFING: "The path of the briefing as JSON, with every input in full.",
      MUSTER_HANDOFF:
        "For a command, the path at which it may write its handoff. For a check, the path of the handoff as JSON. An agent's shell does not get it.",
      "MUSTER_URL MUSTER_TOKEN":
        "The API, and the run's token. Until the run ends, that token reads the card, its inputs and its children, and can delegate. Checks and `setup` do not get them.",
      MUSTER_ITEM: "The card's item, if its parent has `each`. It is JSON unless the item is text.",
      MUSTER_INPUT_NAME:
        "An input of a saved plan: `max-depth` becomes `MUSTER_INPUT_MAX_DEPTH`. Whoever starts the plan chooses the value, so put it in double quotes and never pass it to `eval`.",
      MUSTER_INTERRUPTED:
        "Set if the card's last run was cut short. It is `clean` if that run's files were set aside, and `kept` if they are still there.",
      MUSTER_RUN: "A mark by which Muster finds the run's processes. Do not unset it.",
      "PORT MUSTER_PORTS": `In a sandbox with no \`network\` list, the first of ${figure(RANGE)} free ports that are the process's own, and their range.`,
      PATH: "It begins with a folder that holds only the `muster` which runs the card.",
    },
  },
  {
    title: "An agent program on one of your endpoints",
    about:
      "When a profile's `model` names an endpoint, a program that Muster does not know gets these. They lead to Muster's gateway, and the key is the run's token. The program is held to the endpoint's limits only if it uses them.",
    variables: {
      MUSTER_MODEL: "The model's name.",
      "OPENAI_BASE_URL OPENAI_API_KEY": "For an endpoint whose `api` is `openai` or `openai-responses`.",
      "ANTHROPIC_BASE_URL ANTHROPIC_API_KEY": "For an endpoint whose `api` is `anthropic`.",
      "GOOGLE_GEMINI_BASE_URL GEMINI_API_KEY": "For an endpoint whose `api` is `google`.",
    },
  },
];
