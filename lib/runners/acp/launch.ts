import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { PROXY_PATH } from "../../gateway/proxy/routes";
import { processId } from "../../system/processes/protocol";
import { environmentOf, type Machine } from "../environment";
import type { Assignment } from "../runner";
import type { PreparedProgram, ProgramNeeds } from "../site";
import { mcpServersFor, missingServerKey } from "./mcp-servers";
import { programOf } from "./presets";
import { claude } from "./programs/claude";
import { codex } from "./programs/codex";
import { gemini } from "./programs/gemini";
import { opencode } from "./programs/opencode";
import { other } from "./programs/other";

const SETUPS = { claude, codex, gemini, opencode, other };

/** Writes the files that the program needs, and gives the means to start it. */
export async function prepareProgram(
  { boardTools, choice }: ProgramNeeds,
  job: Assignment,
  machine: Machine,
): Promise<PreparedProgram | string> {
  const missing = missingServerKey(job, machine);
  if (missing) return missing;
  const { id, profile } = job.run;
  // Runs that carry on from each other share the first one's directory, where the program keeps their session.
  const dir = join((job.earlier.at(-1) ?? job.files).dir, "program");
  const gateway = choice && { url: job.api.url + PROXY_PATH, key: job.api.token, choice, dir };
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
    jsonRpc: true,
    transcript: join(job.files.dir, "stderr.jsonl"),
  };
  return {
    mode: setup.mode,
    servers: { withHttp: mcpServersFor(job, machine, true), withoutHttp: mcpServersFor(job, machine, false) },
    run: (output, signal) => machine.processes.run(request, { output }, signal),
    write: (text) => machine.processes.write(request.id, text),
  };
}
