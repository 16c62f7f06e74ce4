import { configSchema } from "../../../../lib/board/config";
import { prose } from "../../prose";
import { keySection } from "../section";

const mcpServer = keySection({
  title: "An MCP server",
  intro: prose`
    A server has either a \`command\` or a \`url\`. A profile gets its tools by naming it in \`tools\`. [Tools of MCP
    servers](worker-tools.md#tools-of-mcp-servers) says how they are called.

    \`\`\`yaml
    mcpServers:
      web: { command: [my-search-server, --stdio], env: [SEARCH_KEY] }
      tickets: { url: "https://tickets.example/mcp", keyEnv: TICKETS_TOKEN }
    \`\`\``,
  prefix: "mcpServers.*.",
  schema: configSchema.shape.mcpServers.unwrap().valueType,
  keys: {
    command: {
      details: prose`
        Muster speaks to the program over standard input and output. It starts in the card's workspace, and is confined if the run is.`,
    },
    sandbox: {
      details: prose`
        Set it to \`false\` for a server that needs Docker or your credential files. **It then starts in the card's workspace with
        all your rights.** \`npx\` and similar tools read settings there, so install the server and give its absolute path.
        An agent program starts its servers itself, inside its own sandbox.`,
    },
    env: {
      details:
        "It applies only with `command`. The program also gets `PATH`, `HOME`, and the proxy and certificate variables. A variable goes only to the server that names it, and is masked in that server's results and errors.",
    },
    url: {
      details:
        "The server must speak streamable HTTP. Muster does not follow a redirect to another origin. The settings for proxies and certificates apply.",
    },
    keyEnv: { details: "It applies only with `url`. Muster cannot sign in with OAuth." },
  },
});

const delegation = keySection({
  title: "Delegation settings",
  intro:
    "These govern the children that a worker asks for with [`delegate`](worker-tools.md#delegate). To raise a bound for a running swarm, edit the config, run `muster adopt-config`, and retry the card.",
  prefix: "delegation.",
  schema: configSchema.shape.delegation.unwrap(),
  keys: {
    sequential: {
      default: "`false`",
      details: prose`
        | Value | Children run | Results come |
        | - | - | - |
        | \`false\` | Side by side, in the background. | Between the parent's turns. The parent cannot complete without them. |
        | \`true\` | One at a time, in order. | In the call itself. The parent makes no model request until then. |

        A plan's setting outranks a profile's, which outranks this one. No argument of a call changes it.`,
    },
    model: { default: "the parent's" },
    fallback: {
      type: "list of `endpoint/model`",
      details: prose`
        A child that has a profile of its own uses the first chain that is set: its profile's, this one, its parent's,
        and then \`defaults.fallback\`. A child that takes its parent's profile takes its parent's model and chain too,
        unless \`delegation.model\` or \`delegation.fallback\` is set. An agent program inherits no chain from another
        profile, and no model of another protocol.`,
    },
    maxDepth: { details: "A card at the limit is not offered the tool." },
    maxBatch: {},
    maxCards: { details: "A parent that would pass it asks a person." },
  },
});

export const workSections = [mcpServer, delegation];
