import { BUILT_IN_TOOLS, WORKSPACE_TOOLSETS } from "../../../board/profile";
import { sandboxOf } from "../../../board/sandbox";
import { proxyOf } from "../../../config/proxy";
import { boundaryOf } from "../../../workspaces/boundary";
import type { Launch } from "../../confined-process";
import type { RunnerHost } from "../../environment";
import { launch } from "../../launch";
import type { Assignment } from "../../runner";
import type { Toolbox } from "../../site";
import { type Tool, withMaskedResults } from "../../tool";
import { editTool } from "./edit";
import { listTool } from "./list";
import { readTool } from "./read";
import { searchTool } from "./search";
import { shellTool } from "./shell";
import type { ToolContext } from "./tool-context";
import { writeTool } from "./write";

export const TOOLSETS: Record<(typeof WORKSPACE_TOOLSETS)[number], ((context: ToolContext) => Tool)[]> = {
  read: [readTool, listTool, searchTool],
  write: [writeTool, editTool],
  shell: [shellTool],
};

/** The tools of a run's profile. Their order never varies, because they are part of the prompt's cached prefix. */
export async function openToolbox(job: Assignment, host: RunnerHost): Promise<Toolbox> {
  const wanted = job.run.profile.tools;
  const context = { job, host, boundary: await boundaryOf(job, host.home) };
  const toolsets = WORKSPACE_TOOLSETS.filter((name) => wanted.includes(name));
  const masked = (tool: Tool) => withMaskedResults(tool, job.secrets);
  const builtIn = toolsets.flatMap((name) => TOOLSETS[name].map((make) => masked(make(context))));
  const servers = mcpServersIn(wanted);
  if (servers.length === 0) return { tools: builtIn, close: async () => {} };

  const { openMcpTools } = await import("./mcp/tools");
  const { run, workspace: cwd, signal, secrets, report } = job;
  const proxy = proxyOf(run.profile, host.config());
  // A program such as npx runs what it finds in the workspace, and an agent may have written that.
  const confined = sandboxOf(run.profile) && ((program: Launch) => launch(program, job, host));
  const { tools, close } = await openMcpTools(
    servers,
    { host, runId: run.id, cwd, proxy, signal, mask: secrets.mask, launch: confined },
    report,
  );
  return { tools: [...builtIn, ...tools.map(masked)], close };
}

export function mcpServersIn(tools: string[]): string[] {
  return [...new Set(tools)].filter((name) => !BUILT_IN_TOOLS.includes(name)).sort();
}
