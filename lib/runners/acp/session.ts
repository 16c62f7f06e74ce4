import {
  type AgentCapabilities,
  type ClientContext,
  type NewSessionRequest,
  type NewSessionResponse,
  PROTOCOL_VERSION,
  RequestError,
} from "@agentclientprotocol/sdk/unstable";
import { version } from "../../../package.json";
import { messageOf } from "../../board/refusal";
import { list } from "../../board/words";
import { standingOrders } from "./prompts";
import type { Setting } from "./setting";
import { signalOf } from "./trouble";

export interface Session {
  id: string;
  resumed: boolean;
  /** The program took the standing orders into its system prompt. */
  instructed: boolean;
  model: string;
}

/** The program cannot work as its profile says, which another attempt would not change. */
export class SetupFault extends Error {}

/** What programs call the mode in which they ask before they act. */
const ASKING_MODES = ["default", "ask"];

/** Resumes the earlier session if the program can, or else starts one, and puts it in the profile's mode and model. */
export async function openSession(
  agent: ClientContext,
  { job, site, prepared, choice }: Setting,
  earlierId: string | undefined,
): Promise<Session> {
  const { protocolVersion, agentCapabilities: can = {} } = await agent.request("initialize", {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: {},
    clientInfo: { name: "muster", version },
  });
  if (protocolVersion !== PROTOCOL_VERSION) {
    throw new SetupFault(`It speaks ACP ${protocolVersion}. Install a version that speaks ACP ${PROTOCOL_VERSION}.`);
  }
  const instructed = Boolean(can.sessionCapabilities?.systemPrompt);
  const request: NewSessionRequest = {
    cwd: site.workspace,
    mcpServers: prepared.servers[can.mcpCapabilities?.http ? "withHttp" : "withoutHttp"],
    ...(instructed && { systemPrompt: { mode: "append", content: [{ type: "text", text: standingOrders(job) }] } }),
  };
  const resumed = earlierId === undefined ? undefined : await resume(agent, can, { ...request, sessionId: earlierId });
  const opened = resumed ?? (await agent.request("session/new", request));

  const { model } = job.run.profile;
  // The model comes first, as a change of model may change the mode.
  if (model !== null && !choice) await setModel(agent, opened, model);
  await setMode(agent, opened, prepared.mode);
  return {
    id: opened.sessionId,
    resumed: resumed !== undefined,
    instructed,
    model: model ?? settingOf(opened, "model")?.now ?? job.run.profile.agent ?? "unknown",
  };
}

async function resume(
  agent: ClientContext,
  can: AgentCapabilities,
  request: NewSessionRequest & { sessionId: string },
) {
  const method = can.sessionCapabilities?.resume ? "session/resume" : can.loadSession && "session/load";
  if (!method) return undefined;
  try {
    return { ...(await agent.request(method, request)), sessionId: request.sessionId };
  } catch (error) {
    // Programs clear out old sessions, and some keep none of a turn that was cut short.
    if (error instanceof RequestError && !signalOf(error)) return undefined;
    throw error;
  }
}

async function setModel(agent: ClientContext, session: NewSessionResponse, model: string): Promise<void> {
  const { sessionId } = session;
  const setting = settingOf(session, "model");
  const request = setting
    ? agent.request("session/set_config_option", { sessionId, configId: setting.id, value: model })
    : agent.request("session/set_model", { sessionId, modelId: model });
  const advice = setting ? `Choose from ${list(setting.values, 20)}.` : 'Change or remove the profile\'s "model".';
  await request.catch(faultOf(`the model "${model}"`, advice));
}

async function setMode(agent: ClientContext, session: NewSessionResponse, wanted: string | undefined): Promise<void> {
  const { sessionId, modes } = session;
  const setting = modes ? undefined : settingOf(session, "mode");
  const offered = setting?.values ?? modes?.availableModes.map(({ id }) => id) ?? [];
  const mode = wanted ?? ASKING_MODES.find((id) => offered.includes(id));
  if (mode === undefined) return;
  const request = setting
    ? agent.request("session/set_config_option", { sessionId, configId: setting.id, value: mode })
    : agent.request("session/set_mode", { sessionId, modeId: mode });
  await request.catch(
    faultOf(`the mode "${mode}"`, '"permissions" would not bind it. Install a version that has that mode.'),
  );
}

function settingOf({ configOptions }: NewSessionResponse, category: "mode" | "model") {
  const option = configOptions?.find((each) => (each.category ?? each.id) === category);
  if (option?.type !== "select") return undefined;
  const choices = option.options.flatMap((entry) => ("options" in entry ? entry.options : [entry]));
  return { id: option.id, now: option.currentValue, values: choices.map(({ value }) => value) };
}

function faultOf(refused: string, advice: string) {
  return (error: unknown): never => {
    if (!(error instanceof RequestError) || signalOf(error)) throw error;
    throw new SetupFault(`It refused ${refused} (${messageOf(error)}). ${advice}`);
  };
}
