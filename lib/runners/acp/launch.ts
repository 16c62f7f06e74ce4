import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../board/refusal";
import { sandboxOf } from "../../board/sandbox";
import { PROXY_PATH } from "../../gateway/proxy/routes";
import type { RunFiles } from "../../system/home";
import { processId } from "../../system/processes/protocol";
import type { Launch, LaunchEnd } from "../confined-process";
import { environmentOf, type RunnerHost, selectVariables } from "../environment";
import { launch } from "../launch";
import type { Assignment } from "../runner";
import type { PreparedProgram, ProgramNeeds } from "../site";
import { mcpServersFor, missingServerKey } from "./mcp-servers";
import { programOf } from "./presets";
import { claude } from "./programs/claude";
import { codex, whyCodexCannotAsk } from "./programs/codex";
import { gemini } from "./programs/gemini";
import { cloudSwitches, loginVariables } from "./programs/login-variables";
import { opencode } from "./programs/opencode";
import { other } from "./programs/other";
import { ProgramFolder } from "./state/program-folder";
import { StandIn } from "./state/stand-in";

const SETUPS = { claude, codex, gemini, opencode, other };

/** Writes the files that the program needs, and gives the means to start it. */
export async function prepareProgram(
  { boardTools, choice }: ProgramNeeds,
  job: Assignment,
  host: RunnerHost,
): Promise<PreparedProgram | string> {
  const obstacle = missingServerKey(job, host) ?? whyCodexCannotAsk(job.run.profile);
  if (obstacle) return obstacle;
  const { id, profile } = job.run;
  // Runs that carry on from each other share the directory of the last that began afresh, where the program keeps their session.
  const folderOf = (files: RunFiles) => join(files.dir, "program");
  const dir = job.earlier.map(folderOf).find(existsSync) ?? folderOf(job.files);
  const gateway = choice && { url: job.api.url + PROXY_PATH, key: job.api.token, choice, dir };
  const setup = SETUPS[profile.agent ?? "other"]({ permissions: profile.permissions, boardTools, gateway });
  const folder = new ProgramFolder(dir);
  for (const [name, text] of Object.entries(setup.files ?? {})) folder.write(name, text);

  const env = choice ? throughGateway(job, host) : onOwnLogin(job, host);
  const request = {
    id: processId(id),
    argv: programOf(profile).argv,
    cwd: job.workspace,
    env: { ...env, ...setup.env },
    jsonRpc: true,
    transcript: join(job.files.dir, "stderr.jsonl"),
  };
  const { agent: program, model } = profile;
  const standIn =
    program && sandboxOf(profile)
      ? new StandIn(folder, { program, model, isOnOwnLogin: !choice, env, explain: (text) => job.explain(text) })
      : undefined;
  // A sandbox takes a moment to make, and the first request is written at once.
  let started = () => {};
  const isListening = new Promise<void>((resolve) => (started = resolve));
  return {
    mode: setup.mode,
    servers: { withHttp: mcpServersFor(job, host, true), withoutHttp: mcpServersFor(job, host, false) },
    run: (output, signal) => launchIn(standIn, { ...request, started, output, signal }, job, host),
    write: (text) => void isListening.then(() => host.processes.write(request.id, text)),
  };
}

async function launchIn(
  standIn: StandIn | undefined,
  request: Launch,
  job: Assignment,
  host: RunnerHost,
): Promise<LaunchEnd> {
  if (!standIn) return launch(request, job, host);
  try {
    await standIn.open();
    return await launch({ ...request, env: { ...request.env, ...standIn.env }, layers: standIn.layers() }, job, host);
  } catch (error) {
    return { kind: "not_started", error: messageOf(error), missing: false };
  } finally {
    await standIn.close();
  }
}

function onOwnLogin(job: Assignment, host: RunnerHost): Record<string, string> {
  const login = selectVariables(host.env, loginVariables(job.run.profile, host.env));
  return { ...login, ...environmentOf(job, host) };
}

/** With an endpoint's key or a cloud's switch, which `env` may name for other profiles' sake, it could go round the gateway. */
function throughGateway(job: Assignment, host: RunnerHost): Record<string, string> {
  const env = environmentOf(job, host);
  const keys = Object.values(host.config().endpoints ?? {}).flatMap(({ keyEnv }) => keyEnv ?? []);
  for (const name of [...keys, ...cloudSwitches(env)]) delete env[name];
  return env;
}
