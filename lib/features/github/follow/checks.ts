import stripAnsi from "strip-ansi";
import type { RemoteCheck } from "../../../board/github";
import type { GitHub } from "../client";
import type { Repo } from "../connect";
import { GitHubError, ignoring } from "../errors";

/** A check run, or a commit's status. */
export interface SeenCheck extends RemoteCheck {
  id: string;
  endedAt: number;
  /** What it says of itself. */
  summary: string;
  run?: { id: number; isJob: boolean; hasAnnotations: boolean };
}

const CONCLUSIONS: Record<string, RemoteCheck["state"]> = {
  success: "passed",
  neutral: "passed",
  failure: "failed",
  error: "failed",
  timed_out: "failed",
  startup_failure: "failed",
  pending: "pending",
  action_required: "pending",
};
const LOG_CHARACTERS = 12_000;
const TIMESTAMP = /^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z /gm;

export async function readChecks(repo: Repo, ref: string, github: GitHub): Promise<SeenCheck[]> {
  const asked = { ...repo, ref, per_page: 100 };
  const runs = await github
    .paginate("GET /repos/{owner}/{repo}/commits/{ref}/check-runs", asked)
    .catch(ignoring("missing", "rejected"));
  const combined = await github
    .request("GET /repos/{owner}/{repo}/commits/{ref}/status", asked)
    .catch(ignoring("missing", "rejected"));
  const checks: SeenCheck[] = [
    ...(runs ?? []).map(({ id, name, conclusion, completed_at, html_url, output, app }) => ({
      ...{ id: `check ${id}`, name, url: webOnly(html_url), state: CONCLUSIONS[conclusion ?? "pending"] ?? "skipped" },
      endedAt: Date.parse(completed_at ?? ""),
      summary: [output?.title, output?.summary, output?.text].filter(Boolean).join("\n\n"),
      run: {
        id,
        isJob: (app?.slug ?? "github-actions") === "github-actions",
        hasAnnotations: output?.annotations_count > 0,
      },
    })),
    ...(combined?.data.statuses ?? []).map(({ id, context, state, updated_at, target_url, description }) => ({
      ...{ id: `status ${id}`, name: context, url: webOnly(target_url), state: CONCLUSIONS[state] ?? "skipped" },
      endedAt: Date.parse(updated_at),
      summary: description ?? "",
    })),
  ];
  return checks.sort((a, b) => a.name.localeCompare(b.name));
}

function webOnly(url: string | null | undefined): string | null {
  return url && /^https?:\/\//i.test(url) ? url : null;
}

/** All that GitHub has on why it failed. Only GitHub Actions keeps its logs there. */
export async function logOf({ summary, run, url }: SeenCheck, repo: Repo, github: GitHub): Promise<string> {
  const parts = [summary.slice(0, LOG_CHARACTERS)];
  if (run?.hasAnnotations) {
    const asked = { ...repo, check_run_id: run.id };
    const answer = await github
      .request("GET /repos/{owner}/{repo}/check-runs/{check_run_id}/annotations", asked)
      .catch(ignoring("missing"));
    parts.push(
      (answer?.data ?? [])
        .map(({ path, start_line, message }) => `${path}:${start_line} ${message}`)
        .join("\n")
        .slice(0, LOG_CHARACTERS),
    );
  }
  if (run?.isJob) {
    const log = await github
      .request("GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs", { ...repo, job_id: run.id })
      .then(({ data }) => endOf(data instanceof ArrayBuffer ? new TextDecoder().decode(data) : String(data)))
      .catch((error) =>
        error instanceof GitHubError && error.reason === "rights" ? error.message : ignoring("missing")(error),
      );
    parts.push(log ?? "");
  }
  return stripAnsi(parts.filter(Boolean).join("\n\n")).replaceAll("\0", "") || `It left no log on GitHub. ${url ?? ""}`;
}

/** A job goes on after its last error, to clean up. */
function endOf(log: string): string {
  const error = log.lastIndexOf("##[error]");
  const end = error < 0 ? log.length : error + 1000;
  return log
    .slice(Math.max(0, end - 2 * LOG_CHARACTERS), end)
    .replace(TIMESTAMP, "")
    .slice(-LOG_CHARACTERS);
}
