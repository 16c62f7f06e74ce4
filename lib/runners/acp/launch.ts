import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { ModelChoice } from "../../config/models";
import { PROXY_PATH } from "../../gateway/proxy/routes";
import { type ProcessRequest, processId } from "../../system/processes/protocol";
import { environmentOf, type Machine } from "../environment";
import type { Job } from "../runner";
import { programOf } from "./presets";
import { claude } from "./programs/claude";
import { codex } from "./programs/codex";
import { gemini } from "./programs/gemini";
import { opencode } from "./programs/opencode";
import { other } from "./programs/other";

export interface Launch {
  request: ProcessRequest;
  mode: string | undefined;
  /** The model that its requests go to through the gateway. Absent on the user's own login. */
  choice: ModelChoice | undefined;
}

const SETUPS = { claude, codex, gemini, opencode, other };

/** Writes the files that the program needs, and says how to start it. */
export async function prepareLaunch(job: Job, machine: Machine, choice: ModelChoice | undefined): Promise<Launch> {
  const { id, profile } = job.run;
  // Runs that carry on from each other share the first one's directory, where the program keeps their session.
  const dir = join((job.earlier.at(-1) ?? job.files).dir, "program");
  const gateway = choice && { url: job.api.url + PROXY_PATH, key: job.api.token, choice, dir };
  const boardTools = job.board.tools.map(({ name }) => name);
  const setup = SETUPS[profile.agent ?? "other"]({ permissions: profile.permissions, boardTools, gateway });
  for (const [path, text] of Object.entries(setup.files ?? {})) {
    await mkdir(dirname(join(dir, path)), { recursive: true });
    await writeFile(join(dir, path), text);
  }

  const env = environmentOf(job, machine);
  // With an endpoint's key, which `env` may name for the sake of other profiles, it could go round the gateway.
  if (choice) for (const { keyEnv = "" } of Object.values(machine.config().endpoints ?? {})) delete env[keyEnv];
  const request = {
    id: processId(id),
    argv: programOf(profile).argv,
    cwd: job.workspace,
    env: { ...env, ...setup.env },
    transcript: join(job.files.dir, "stderr.jsonl"),
  };
  return { request, mode: setup.mode, choice };
}
