import { prose } from "../../prose";
import { topic } from "../section";

export const profileTopic = topic(
  "Profile imports",
  prose`
    A folder stands for its \`config.yaml\` if it has one, and otherwise for the \`.md\` files under it. An import never
    replaces an endpoint or an MCP server. It reuses an equal one, and a different one with the same name becomes
    \`NAME-2\`.

    Hooks, MCP servers and \`acp_command\` run with your rights, so they are left out unless you give
    \`--allow-commands\`.

    Keys are not copied or shown, and the preview names the variable to set. That covers \`api_key\`, the values under
    \`env\` and \`headers\`, and the user name, password and query of an address or a proxy. In a command, a prompt or
    an address's path, Muster can know a key only by its look. It leaves out such a command or address, and in a prompt
    the key becomes \`•••\`.

    ### Claude Code subagents

    The front matter need not be valid YAML, so a description may have bare colons and several lines.

    | In the file | As Claude Code, by default | As the built-in agent, with \`--model\` |
    | - | - | - |
    | \`name\`, \`description\` and the body | The name, \`description\` and \`prompt\`. | The same. |
    | \`model\` | \`agent: claude\` with that model, on your login. | The model that you give. |
    | \`tools\`, \`disallowedTools\` | It keeps all its tools. With no tool that edits, it gets \`permissions: ask\`. | \`read\`, \`write\` and \`shell\`. |
    | \`Agent(a, b)\` or \`Task\` | \`delegate\`, with \`delegates: [a, b]\`. | The same. |
    | \`mcpServers\`, \`mcp__NAME__*\` | That MCP server, with all its tools. | The same. |
    | \`permissionMode\` | \`ask\` or \`edits\`, and never \`all\`. | Left out. |
    | \`maxTurns\` | Left out. | \`maxTurns\`. |
    | The command of a \`Stop\` or \`SubagentStop\` hook | The profile's \`check\`. Other hooks are left out. | The same. |

    ### A Hermes config

    | In the file | In Muster |
    | - | - |
    | \`model\`, \`toolsets\`, \`agent.max_turns\` | The profile \`hermes\`. |
    | \`provider\`, \`base_url\`, \`api_mode\`, \`key_env\` | An endpoint. Muster looks in \`providers\` and \`custom_providers\` too. \`auto\` means OpenRouter. |
    | \`fallback_providers\`, then \`fallback_model\` | \`defaults.fallback\`, which your own profiles inherit too. |
    | \`delegation.fallback_providers\` | \`delegation.fallback\`. Null inherits, a list overrides, and \`[]\` disables. |
    | \`delegation.model\`, \`sequential\` | The same keys. |
    | \`max_spawn_depth\`, \`max_concurrent_children\` | \`delegation.maxDepth\` and \`delegation.maxBatch\`. |
    | \`max_iterations\`, \`child_timeout_seconds\` | \`maxTurns\` and \`timeout\` of each child's profile. A timeout of 0 leaves Muster's own. |
    | \`agent_profiles.NAME\` | A profile. \`toolsets: []\` takes the main agent's tools, without \`delegate\`. |
    | \`delegation.profiles.NAME\` | A profile. \`toolsets: []\` gives no tools. |
    | The toolset \`file\` | The tools \`read\` and \`write\`. |
    | The toolsets \`terminal\` and \`delegation\` | The tools \`shell\` and \`delegate\`. |
    | The toolset \`debugging\` | The tools \`read\`, \`write\` and \`shell\`. |
    | The toolsets \`hermes-cli\` and \`all\` | All four tools. A toolset may also name an MCP server, and any other is listed as left out. |
    | \`system_prompt\`, \`system_prompt_file\` | \`prompt\` and \`promptFile\`. A relative path is found only from the command line. |
    | \`summary\`, \`constraints\`, \`proxy\` | \`description\`, \`constraints\` and \`proxy\`. |
    | \`acp_command\` with \`acp_args\` | \`acp\`. |
    | \`mcp_servers\` | \`mcpServers\`. |

    Providers that Hermes signs in to do not carry over, such as \`nous\`, \`openai-codex\`, \`copilot\` and
    \`bedrock\`. A profile on one of them takes \`--model\`, or else your \`defaults.model\`. With neither, it is left
    out.`,
);
