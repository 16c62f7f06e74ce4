"use client";

import Link from "next/link";
import { useState } from "react";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { Choice, Choices } from "@/components/ui/choices";
import { Code } from "@/components/ui/code";
import { CopyBlock } from "@/components/ui/copy-block";
import { SECTIONS } from "./sections";
import { SettingsPage } from "./settings-page";

const VARIABLE = "MUSTER_MCP_TOKEN";

export function McpPage() {
  const board = useBoard().name;
  const [overHttp, setOverHttp] = useState(false);
  const { claude, codex, cursor } = overHttp ? httpLines(`${window.location.origin}/mcp`) : COMMAND_LINES;
  return (
    <SettingsPage
      section={SECTIONS.mcp}
      about="Over MCP, an agent that you already use can hand Muster tasks or a whole plan, and get the results back."
    >
      <Choices legend="The agent runs">
        <Choice
          type="radio"
          name="way"
          label="Where Muster does"
          checked={!overHttp}
          onChange={() => setOverHttp(false)}
        />
        <Choice
          type="radio"
          name="way"
          label="Elsewhere, over HTTP"
          checked={overHttp}
          onChange={() => setOverHttp(true)}
        />
      </Choices>
      {overHttp ? (
        <p className="text-soft">
          First{" "}
          <Link
            href={routes.settings(board, SECTIONS.tokens.slug)}
            className="text-accent underline underline-offset-2"
          >
            make a token
          </Link>{" "}
          in the agent role, and put it in the variable <Code>{VARIABLE}</Code>.
        </p>
      ) : (
        <p className="text-soft">
          <Code>muster mcp</Code> makes its own token. Add <Code>--board NAME</Code> to have the work done in that
          board’s directory.
        </p>
      )}
      <div className="divide-y rounded-xl border bg-raised shadow-card">
        <Line agent="Claude Code" where="Run this in a terminal" text={claude} />
        <Line agent="Codex" where="Run this in a terminal" text={codex} />
        <Line agent="Cursor" where="Put this in ~/.cursor/mcp.json" text={cursor} />
      </div>
    </SettingsPage>
  );
}

function Line({ agent, where, text }: { agent: string; where: string; text: string }) {
  return (
    <section aria-label={agent} className="space-y-2 p-3 md:p-4">
      <div className="flex items-baseline justify-between gap-3">
        <h3 className="font-semibold">{agent}</h3>
        <p className="text-faint text-sm">{where}</p>
      </div>
      <CopyBlock what={`the line for ${agent}`}>{text}</CopyBlock>
    </section>
  );
}

const COMMAND_LINES = {
  claude: "claude mcp add --scope user muster -- muster mcp",
  codex: "codex mcp add muster -- muster mcp",
  cursor: '{ "mcpServers": { "muster": { "command": "muster", "args": ["mcp"] } } }',
};

function httpLines(url: string): typeof COMMAND_LINES {
  const muster = { url, headers: { Authorization: `Bearer \${env:${VARIABLE}}` } };
  return {
    claude: `claude mcp add --transport http muster ${url} --header "Authorization: Bearer $${VARIABLE}"`,
    codex: `codex mcp add muster --url ${url} --bearer-token-env-var ${VARIABLE}`,
    cursor: JSON.stringify({ mcpServers: { muster } }, null, 2),
  };
}
