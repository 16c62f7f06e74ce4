import { Hono } from "hono";
import { callerOf } from "./access";
import type { Emulator } from "./emulator";
import { type Login, OWNER, REPO } from "./people";
import { amended, type Schemas } from "./rest";

type Issue = Schemas["issue"];
type IssueEvent = Pick<Schemas["issue-event"], "event" | "created_at" | "rename"> & { actor: { login: string } | null };

interface Edit {
  editor: { login: string };
  editedAt: string;
}

/** What the emulator does not know of issues: their order, their containment, and who edited them. */
export class Issues {
  /** By an issue's number. An entry that is not a number is an issue of another repository. */
  readonly blockers = new Map<number, (number | Issue)[]>();
  readonly children = new Map<number, (number | Issue)[]>();
  /** The newest comes first. */
  readonly edits = new Map<number, Edit[]>();
  private readonly renames = new Map<number, IssueEvent[]>();

  constructor(private readonly emulator: Emulator) {}

  routes() {
    const related = (links: Issues["blockers"], number: string) =>
      this.linked(links, Number(number)).then((issues) => Promise.all(issues.map((issue) => this.summed(issue))));
    const local = (request: Request, issues: Issue[]) => this.emulator.answer(request, issues);
    return new Hono()
      .basePath(`/repos/${REPO}/issues`)
      .get("/", async (c) => {
        const response = await amended<Issue>(await this.emulator.forward(c.req.raw), (issue) => this.summed(issue));
        const isPlain = !c.req.query("labels") && !c.req.query("milestone") && (c.req.query("page") ?? "1") === "1";
        if (!response.ok || !isPlain) return response;
        return Response.json([...(await this.pullsAsIssues()), ...(await response.json())], response);
      })
      .get("/:number{\\d+}", async (c) =>
        amended<Issue>(await this.emulator.forward(c.req.raw), (it) => this.summed(it)),
      )
      .get("/:number/dependencies/blocked_by", async (c) =>
        local(c.req.raw, await related(this.blockers, c.req.param("number"))),
      )
      .get("/:number/sub_issues", async (c) => local(c.req.raw, await related(this.children, c.req.param("number"))))
      .on("GET", ["/:number/events", "/:number/timeline"], async (c) => {
        const response = await this.emulator.forward(c.req.raw);
        if (!response.ok) return response;
        // GitHub has no event for opening an issue, nor for editing its body.
        const own = ((await response.json()) as IssueEvent[]).filter(({ event }) => !/^(opened|edited)$/.test(event));
        const events = [...own, ...(this.renames.get(Number(c.req.param("number"))) ?? [])];
        return Response.json(
          events.toSorted((a, b) => a.created_at.localeCompare(b.created_at)),
          response,
        );
      })
      .patch("/:number{\\d+}", async (c) => {
        const before = await this.get(Number(c.req.param("number")));
        return amended<Issue>(await this.emulator.forward(c.req.raw), (after) => {
          if (after.body !== before.body) this.noteEdit(after, callerOf(c.req.raw));
          if (after.title !== before.title) this.noteRename(before, after, callerOf(c.req.raw));
          return after;
        });
      });
  }

  /** As on GitHub, the first edit also lists the original text, as an edit by its author. */
  private noteEdit({ number, user, created_at, updated_at }: Issue, login: Login): void {
    const earlier = this.edits.get(number) ?? [{ editor: { login: user?.login ?? "" }, editedAt: created_at }];
    this.edits.set(number, [{ editor: { login }, editedAt: updated_at }, ...earlier]);
  }

  private noteRename(before: Issue, { number, title, updated_at }: Issue, login: Login): void {
    const rename = { from: before.title, to: title };
    const event = { event: "renamed", actor: { login }, created_at: updated_at, rename };
    this.renames.set(number, [...(this.renames.get(number) ?? []), event]);
  }

  private get(number: number): Promise<Issue> {
    return this.emulator.ask(OWNER, `GET issues/${number}`);
  }

  private linked(links: Issues["blockers"], number: number): Promise<Issue[]> {
    return Promise.all((links.get(number) ?? []).map((link) => (typeof link === "number" ? this.get(link) : link)));
  }

  private async summed(issue: Issue): Promise<Issue> {
    const blockers = await this.linked(this.blockers, issue.number);
    const children = await this.linked(this.children, issue.number);
    const blocking = [...this.blockers.values()].filter((links) => links.includes(issue.number)).length;
    const completed = children.filter(({ state }) => state === "closed").length;
    return {
      ...issue,
      issue_dependencies_summary: {
        blocked_by: blockers.filter(({ state }) => state === "open").length,
        total_blocked_by: blockers.length,
        blocking,
        total_blocking: blocking,
      },
      sub_issues_summary: {
        total: children.length,
        completed,
        percent_completed: Math.round((100 * completed) / (children.length || 1)),
      },
    };
  }

  /** GitHub lists pull requests among the issues. */
  private async pullsAsIssues() {
    const pulls = await this.emulator.ask<Schemas["pull-request-simple"][]>(OWNER, "GET pulls");
    return pulls.map(({ head, base, url, html_url, diff_url, patch_url, ...rest }) => {
      const pull_request: Issue["pull_request"] = { url, html_url, diff_url, patch_url };
      return { ...rest, url, html_url, pull_request };
    });
  }
}
