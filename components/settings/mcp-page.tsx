"use client";

import Link from "next/link";
import { useState } from "react";
import { useBoardSettings } from "@/components/create/swarm/fields";
import { routes } from "@/components/navigation/routes";
import { Radios } from "@/components/ui/choices";
import { Code } from "@/components/ui/code";
import { CopyBlock } from "@/components/ui/copy-block";
import { DEFAULT_BOARD } from "@/lib/board/board";
import { shellWord } from "@/lib/board/words";
import { SECTIONS } from "./sections";
import { SettingsPage } from "./settings-page";

const VARIABLE = "MUSTER_MCP_TOKEN";
const WAYS = [
  { value: false, label: "Where Muster does" },
  { value: true, label: "Elsewhere, over HTTP" },
];

export function McpPage() {
  const { name: board, dir } = useBoardSettings();
  const [overHttp, setOverHttp] = useState(false);
  const { claude, codex, cursor } = overHttp ? httpLines(board) : commandLines(board);
  return (
    <SettingsPage
      section={SECTIONS.mcp}
      about="Over MCP, an agent that you already use can hand Muster tasks or a whole plan, and get the results back."
    >
      <Radios legend="The agent runs" name="way" options={WAYS} chosen={overHttp} onChoose={setOverHttp} />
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
          <Code>muster mcp</Code> makes its own token. If you started Muster with <Code>npm start</Code>, first run{" "}
          <Code>npm link</Code> there, to put <Code>muster</Code> on your PATH.
        </p>
      )}
      <p className="wrap-anywhere text-soft">
        The work goes on the board <Code>{board}</Code>
        {dir ? (
          <>
            , in <Code>{dir}</Code>.
          </>
        ) : (
          ". That has no directory, so workers will see none of your files. Give it one under Boards."
        )}
      </p>
      <div className="divide-y rounded-xl border bg-raised shadow-card">
        <Snippet agent="Claude Code" where="Run this in a terminal" text={claude} />
        <Snippet agent="Codex" where="Run this in a terminal" text={codex} />
        <Snippet agent="Cursor" where="Put this in ~/.cursor/mcp.json" text={cursor} />
      </div>
    </SettingsPage>
  );
}

function Snippet({ agent, where, text }: { agent: string; where: string; text: string }) {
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

function commandLines(board: string) {
  const args = board === DEFAULT_BOARD ? ["mcp"] : ["mcp", "--board", board];
  const command = `muster ${args.map(shellWord).join(" ")}`;
  return {
    claude: `claude mcp add --scope user muster -- ${command}`,
    codex: `codex mcp add muster -- ${command}`,
    cursor: `{ "mcpServers": { "muster": { "command": "muster", "args": ${JSON.stringify(args)} } } }`,
  };
}

function httpLines(board: string) {
  const plain = `${window.location.origin}/mcp`;
  const url = board === DEFAULT_BOARD ? plain : `${plain}?${new URLSearchParams({ board })}`;
  const written = url === plain ? url : shellWord(url);
  const muster = { url, headers: { Authorization: `Bearer \${env:${VARIABLE}}` } };
  return {
    claude: `claude mcp add --transport http muster ${written} --header "Authorization: Bearer $${VARIABLE}"`,
    codex: `codex mcp add muster --url ${written} --bearer-token-env-var ${VARIABLE}`,
    cursor: JSON.stringify({ mcpServers: { muster } }, null, 2),
  };
}
