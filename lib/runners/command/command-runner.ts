import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Outcome, Run } from "../../board/run";
import { sandboxOf } from "../../board/sandbox";
import { all } from "../../sandbox/layers";
import { inShell, type ProcessEnd, processId } from "../../system/processes/protocol";
import { briefingParts } from "../briefing-text";
import { environmentOf, type RunnerHost } from "../environment";
import { launch } from "../launch";
import type { Assignment, Job, Runner } from "../runner";
import { readHandoffFile } from "./handoff-file";

/** EX_TEMPFAIL in sysexits.h. */
export const TRY_LATER = 75;
export const INPUT_CHARACTERS = 400_000;
const ERROR_CHARACTERS = 2000;

type CommandJob = Assignment & Pick<Job, "timeTool" | "keepArtifacts">;

export class CommandRunner implements Runner {
  constructor(private readonly host: RunnerHost) {}

  async run(job: CommandJob): Promise<Outcome> {
    const { id, profile } = job.run;
    const input = briefingParts(job.briefing, {
      constraints: profile.constraints,
      room: INPUT_CHARACTERS,
      withoutItem: true,
      howToReadMore: "All of it is in the JSON file that MUSTER_BRIEFING names.",
    });
    // A confined command can write neither beside its briefing nor its transcript.
    const outbox = sandboxOf(profile) && join(job.files.sandbox, "out");
    if (outbox) await mkdir(outbox, { recursive: true });
    const handoffFile = outbox ? join(outbox, "handoff.json") : job.files.handoff;
    const request = {
      id: processId(id),
      argv: inShell(profile.command ?? ""),
      cwd: job.workspace,
      env: Object.assign(environmentOf(job, this.host), { MUSTER_HANDOFF: handoffFile }),
      layers: all("write", outbox ? [outbox] : []),
      input,
      transcript: job.files.transcript,
      activity: job.report,
      signal: job.signal,
    };
    const stopTiming = job.timeTool();
    const end = await launch(request, job, this.host).finally(stopTiming);
    // The file is as the command wrote it, secrets and all.
    return outcomeOf(end, handoffFile, job).finally(
      () => existsSync(handoffFile) && rm(handoffFile, { force: true }).catch(() => {}),
    );
  }

  abandon(runs: Run[]): Promise<void> {
    return this.host.processes.endLeftovers(runs.map(({ id }) => id));
  }
}

async function outcomeOf(
  end: ProcessEnd,
  handoffFile: string,
  { secrets, keepArtifacts }: CommandJob,
): Promise<Outcome> {
  if (end.kind === "stopped") return { kind: "cancelled" };
  if (end.kind === "lost") return { kind: "interrupted", reason: "Muster's helper process ended while this ran." };
  if (end.kind === "not_started") return { kind: "failed", error: `The command could not start: ${end.error}` };

  if (end.code === 0) {
    const {
      summary = end.stdout.trim(),
      data = null,
      artifacts = [],
    } = await readHandoffFile(handoffFile, secrets.mask);
    return { kind: "handed_off", handoff: { summary, data, artifacts: await keepArtifacts(artifacts) } };
  }
  const lastWords = stripVTControlCharacters(end.stderr.trim() || end.stdout.trim().slice(-ERROR_CHARACTERS));
  if (end.code === TRY_LATER) return { kind: "deferred", reason: lastWords || "The command asked to be run later." };
  const how = end.signal ? `was killed by ${end.signal}` : `exited with code ${end.code}`;
  const separator = lastWords.includes("\n") ? ":\n" : ": ";
  return { kind: "failed", error: `The command ${how}${lastWords ? separator + lastWords : "."}` };
}
