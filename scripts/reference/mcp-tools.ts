import { USUAL_URL } from "../../lib/board/limits";
import { contract } from "../../lib/contract";
import { ABOUT_RESULTS, TOOL_DETAILS } from "../../lib/mcp/details";
import { schemaOf } from "../../lib/mcp/schema";
import { TOOLS } from "../../lib/mcp/server";
import type { McpTool } from "../../lib/mcp/tool";
import { claimTools } from "../../lib/mcp/tools/claim";
import { createTools } from "../../lib/mcp/tools/create";
import { inspectTools } from "../../lib/mcp/tools/inspect";
import { manageTools } from "../../lib/mcp/tools/manage";
import { messageTools } from "../../lib/mcp/tools/messages";
import { workTools } from "../../lib/mcp/tools/work";
import type { Field } from "../../lib/server/reference/fields";
import { fieldsIn, fieldTable } from "./fields";
import { type Block, code, codeList, fenced, heading, linkTo, table } from "./markdown";
import type { Page } from "./page";
import { passages } from "./prose";

const GROUPS = {
  "Give work": createTools,
  "Read results": [...inspectTools, ...workTools],
  "Manage work": manageTools,
  "Do a card yourself": [...claimTools, ...messageTools],
};

const FILE = "mcp-tools.md";

export const mcpToolsPage: Page = {
  file: FILE,
  title: "MCP tools",
  source: "lib/mcp",
  body: () => [
    "These are the tools that Muster offers to an agent outside the board, such as your own Claude Code. The agents that do cards have [other tools](worker-tools.md).",
    table(
      ["Group", "Tools"],
      Object.entries(GROUPS).map(([title, tools]) => [
        linkTo(title),
        tools.map(({ name }) => linkTo(name, code(name))).join(", "),
      ]),
    ),
    heading(2, "Connecting"),
    passages([
      `\`muster mcp\` offers the tools on standard input and output. A running server offers them over HTTP at \`/mcp\`, or at \`/mcp?board=NAME\` for one board. With the token of an agent program's run, \`/mcp\` has that card's own tools instead.`,
    ]),
    fenced(
      "sh",
      `claude mcp add --scope user muster -- muster mcp\ncodex mcp add muster -- muster mcp\n\nexport MUSTER_MCP_TOKEN=$(muster token --role agent)\nclaude mcp add --transport http muster ${USUAL_URL}/mcp --header "Authorization: Bearer $MUSTER_MCP_TOKEN"\ncodex mcp add muster --url ${USUAL_URL}/mcp --bearer-token-env-var MUSTER_MCP_TOKEN`,
    ),
    `For Cursor, add an entry under \`mcpServers\` in \`~/.cursor/mcp.json\`: either \`{ "command": "muster", "args": ["mcp"] }\`, or \`{ "url": "${USUAL_URL}/mcp", "headers": { "Authorization": "Bearer \${env:MUSTER_MCP_TOKEN}" } }\`.`,
    `A token is offered only the tools that its role may use, and only the keys that it may set. Only the owner is offered ${ownersKeys()}.`,
    heading(2, "Results"),
    passages(ABOUT_RESULTS),
    Object.entries(GROUPS).map(([title, tools]) => [heading(2, title), tools.map(section)]),
  ],
};

const inputOf = ({ input }: McpTool, forOwner = true): Field[] => fieldsIn(schemaOf(input, forOwner), true);

function section(tool: McpTool): Block {
  const { name, description, operation, readOnly } = tool;
  const roles = [contract[operation].roles].flat().filter((role) => role !== "run");
  // The page of plans has the keys of a plan.
  const fields = inputOf(tool).filter((field) => !field.name.startsWith("plan."));
  return [
    heading(3, name),
    `Roles: ${roles.join(", ")}.${readOnly ? " It changes nothing." : ""}`,
    typeof description === "string" && description,
    passages(TOOL_DETAILS[name] ?? []),
    fieldTable(fields, FILE),
  ];
}

function ownersKeys(): string {
  const hidden = TOOLS.flatMap((tool) => {
    const offered = inputOf(tool, false).map(({ name }) => name);
    const withheld = inputOf(tool)
      .map(({ name }) => name)
      .filter((name) => !offered.includes(name));
    return withheld.filter((name) => !withheld.some((other) => name.startsWith(`${other}.`)));
  });
  const ofPlan = hidden.filter((name) => /^plan\.\w+$/.test(name)).map((name) => name.replace("plan.", ""));
  const ofCard = hidden.filter((name) => !name.includes("."));
  return `a plan's ${codeList(ofPlan)}, and a card's ${codeList(ofCard)}`;
}
