import { Hono } from "hono";
import type { Emulator } from "./emulator";
import type { Origin } from "./origin";
import { OWNER, REPO } from "./people";
import { refusal, type Schemas } from "./rest";

type CheckRun = Schemas["check-run"];
type Status = Schemas["simple-commit-status"];
type Combined = Pick<Schemas["combined-commit-status"], "state" | "sha" | "total_count" | "statuses">;

/** Check runs and statuses of real commits, which the emulator does not know, and the logs of jobs. */
export class Checks {
  /** By the id of a check run, which is also that of its job in Actions. */
  readonly logs = new Map<number, string>();
  private readonly runs: { id: number; sha: string; name: string }[] = [];
  private readonly statuses: { sha: string; status: Status }[] = [];

  constructor(
    private readonly emulator: Emulator,
    private readonly origin: Origin,
  ) {}

  /** A log's address is signed, and needs no token. */
  logRoutes() {
    return new Hono().get("/logs/:id", (c) => c.text(this.logs.get(Number(c.req.param("id"))) ?? ""));
  }

  routes() {
    return new Hono()
      .basePath(`/repos/${REPO}`)
      .post("/check-runs", async (c) => {
        const response = await this.emulator.forward(c.req.raw);
        const { id, head_sha, name }: CheckRun = await response.clone().json();
        if (response.ok) this.runs.push({ id: Number(id), sha: head_sha, name });
        return response;
      })
      .get("/commits/:ref{.+}/check-runs", async (c) => {
        const sha = this.commitOf(c.req.param("ref"));
        const latest = new Map(this.runs.filter((run) => run.sha === sha).map(({ name, id }) => [name, id]));
        const check_runs = await Promise.all([...latest.values()].map((id) => this.checkRun(id)));
        return this.emulator.answer(c.req.raw, { total_count: check_runs.length, check_runs });
      })
      .post("/statuses/:sha", async (c) => {
        const [id, now] = [this.statuses.length + 1, new Date().toISOString()];
        const blank = { description: null, target_url: null, avatar_url: null, url: "", node_id: `SC_${id}` };
        const given = await c.req.json<Pick<Status, "state" | "context">>();
        const status: Status = { ...blank, id, created_at: now, updated_at: now, ...given };
        this.statuses.push({ sha: c.req.param("sha"), status });
        return c.json(status, 201);
      })
      .get("/commits/:ref{.+}/status", (c) => c.json(this.combined(this.commitOf(c.req.param("ref")))))
      .get("/actions/jobs/:id/logs", (c) => {
        const id = Number(c.req.param("id"));
        return this.logs.has(id) ? c.redirect(new URL(`/logs/${id}`, c.req.url)) : refusal(404, "Not Found");
      });
  }

  private commitOf(ref: string): string {
    return /^[0-9a-f]{40}$/.test(ref) ? ref : (this.origin.heads().get(ref.replace(/^heads\//, "")) ?? ref);
  }

  private async checkRun(id: number) {
    const run = await this.emulator.ask<CheckRun>(OWNER, `GET check-runs/${id}`);
    const app: Pick<NonNullable<CheckRun["app"]>, "slug"> = { slug: this.logs.has(id) ? "github-actions" : "other-ci" };
    return { ...run, app };
  }

  /** As on GitHub, a commit with no status at all is pending. */
  private combined(sha: string): Combined {
    const own = this.statuses.filter((entry) => entry.sha === sha);
    const statuses = [...new Map(own.map(({ status }) => [status.context, status])).values()];
    const has = (...states: string[]) => statuses.some(({ state }) => states.includes(state));
    const state = has("failure", "error") ? "failure" : has("pending") || !has("success") ? "pending" : "success";
    return { state, sha, total_count: statuses.length, statuses };
  }
}
