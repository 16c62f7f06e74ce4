import { existsSync } from "node:fs";
import type { Profile } from "../../board/profile";
import { describeFault, Refusal } from "../../board/refusal";
import { count } from "../../board/words";
import { type LoadedConfig, loadConfig } from "../../config/load";
import { policyOf } from "../../config/policy";
import { type Finding, fine, problem } from "../../features/setup/checks/finding";
import { checkProfiles } from "../../features/setup/checks/profiles";
import { type Home, homeAt } from "../../system/home";
import { EXIT } from "../exit";
import { mark, paint, printable } from "../terminal";
import { checkGit } from "./git";
import { checkGitHubToken } from "./github";
import { checkProjectFile, type ProjectReport } from "./project";

interface Report {
  config: { path: string; findings: Finding[] };
  project?: ProjectReport;
  profiles: (Pick<Profile, "name" | "kind"> & { findings: Finding[] })[];
}

/** Returns the exit code. */
export async function doctor({ json }: { json?: boolean }): Promise<number> {
  const report = await examine(homeAt());
  const problems = sectionsOf(report).flatMap(({ findings }) => findings.filter(({ ok }) => !ok));
  const ok = problems.length === 0;
  const verdict = ok ? "All is well." : `${count(problems.length, "problem")}.`;
  console.log(json ? JSON.stringify({ ok, ...report }, null, 2) : `${describe(report)}\n\n${verdict}`);
  return ok ? EXIT.done : EXIT.failed;
}

async function examine(home: Home): Promise<Report> {
  const path = home.config;
  let loaded: LoadedConfig;
  try {
    loaded = loadConfig(path);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return {
      config: { path, findings: error.faults.map((fault) => problem(describeFault(fault, path))) },
      profiles: [],
    };
  }

  const { warnings } = loaded;
  const { project, config } = await checkProjectFile(home, loaded.config);
  const { profiles } = policyOf(config);
  const git = [...(await checkGit(process.env)), ...(await checkGitHubToken(config, process.env))];
  return {
    config: { path, findings: [fine(overview(path, profiles)), ...warnings.map(problem), ...git] },
    project,
    profiles: await checkProfiles(profiles, { home, env: process.env, config: () => config }),
  };
}

function overview(path: string, profiles: Profile[]): string {
  if (profiles.length > 0) return `It loads, with ${count(profiles.length, "profile")}.`;
  const fix = existsSync(path)
    ? "`muster init --use NAME` adds one for an agent."
    : "`muster init` writes a config for agents.";
  return `There is no profile, so only cards with a command of their own can run. ${fix}`;
}

function sectionsOf({ config, project, profiles }: Report): { name: string | null; findings: Finding[] }[] {
  const files = [config, ...(project ? [project] : [])];
  return [...files.map(({ path, findings }) => ({ name: path, findings })), ...profiles];
}

function describe(report: Report): string {
  const out = process.stdout;
  const line = ({ ok, text }: Finding) =>
    `  ${mark(ok ? "done" : "failed", out)} ${printable(text).replaceAll("\n", "\n    ")}`;
  return sectionsOf(report)
    .map(({ name, findings }) => [paint("bold", printable(name ?? ""), out), ...findings.map(line)].join("\n"))
    .join("\n\n");
}
