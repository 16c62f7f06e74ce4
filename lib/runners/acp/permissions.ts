import type {
  RequestPermissionRequest,
  RequestPermissionResponse,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk/unstable";
import { fieldsOf } from "../../gateway/request-body";
import type { Job } from "../runner";
import type { Site } from "../site";
import { commandOf, pathsOf } from "./action";
import { BOARD } from "./mcp-servers";

export const CANCELLED: RequestPermissionResponse = { outcome: { outcome: "cancelled" } };

/** Whether the profile's policy allows the call without a person. */
export async function isAllowed(call: ToolCallUpdate, request: RequestPermissionRequest, job: Job, site: Site) {
  const { permissions } = job.run.profile;
  if (permissions === "all" || isBoardTool(call, request, job)) return true;
  if (permissions !== "edits" || commandOf(call) !== undefined) return false;
  if (call.kind !== "read" && call.kind !== "search" && call.kind !== "edit") return false;
  const paths = pathsOf(call);
  return paths.length > 0 && site.areOpen(paths, call.kind === "edit");
}

/** "Always" is never chosen, because the program would write it into the user's settings and ask no more. */
export function answerOf({ options }: RequestPermissionRequest, allowed: boolean): RequestPermissionResponse {
  const option = options.find(({ kind }) => kind === (allowed ? "allow_once" : "reject_once"));
  return option ? { outcome: { outcome: "selected", optionId: option.optionId } } : CANCELLED;
}

/** Goes by the fields that the program fills in. A model chooses a command's title and input, so those prove nothing. */
function isBoardTool(call: ToolCallUpdate, request: RequestPermissionRequest, job: Job): boolean {
  const meta = call._meta ?? {};
  const gemini = fieldsOf(meta["gemini-cli"]).mcp;
  if (gemini) return fieldsOf(gemini).server_name === BOARD;
  if (request._meta?.is_mcp_tool_approval) return fieldsOf(call.rawInput).server === BOARD;

  // A program without a preset may name a tool nowhere but in the title.
  const titleNames = job.run.profile.agent === null && (call.kind ?? "other") === "other";
  const name = call.name ?? fieldsOf(meta.claudeCode).toolName ?? (titleNames ? call.title : undefined);
  const prefixes = [`mcp__${BOARD}__`, `mcp_${BOARD}_`, `${BOARD}_`, `${BOARD}__`, `${BOARD}.`, `${BOARD}/`];
  return job.board.tools.some((tool) => prefixes.some((prefix) => name === prefix + tool.name));
}
