import type { Origin } from "./origin";
import { type Login, OWNER, tokenOf, WRITER } from "./people";
import { type Parts, startProxy } from "./proxy";
import { type Ask, askerOf, type Schemas } from "./rest";
import type { Traffic } from "./traffic";

export * from "./people";

type Pull = Schemas["pull-request"];
type LineComment = Schemas["pull-request-review-comment"];
type CheckRun = Schemas["check-run"];

interface NewIssue {
  title: string;
  body?: string;
  labels?: string[];
  milestone?: number;
}

/**
 * A GitHub on loopback, with the repository `REPO`. It needs no test runner, so whoever starts it must `stop` it.
 * Give Muster `config` and `env`, and let `origin.adopt` a checkout.
 */
export async function startGitHub({ bare = false } = {}): Promise<GitHub> {
  return new GitHub(await startProxy(bare));
}

/** What people and CI do there. */
export class GitHub {
  readonly url: string;
  readonly origin: Origin;
  readonly traffic: Traffic;
  readonly ask: Ask;
  readonly config: { github: { url: string } };
  readonly env = { GH_TOKEN: tokenOf(OWNER) };

  constructor(private readonly proxy: Parts) {
    this.url = proxy.url;
    this.origin = proxy.origin;
    this.traffic = proxy.traffic;
    this.ask = askerOf(proxy.url);
    this.config = { github: { url: proxy.url } };
  }

  stop(): Promise<void> {
    return this.proxy.stop();
  }

  /** Gives its number. Its author adds the labels, as an issue form does for a stranger. */
  async openIssue({ labels, ...issue }: NewIssue, as: Login = OWNER): Promise<number> {
    const { number } = await this.ask<Schemas["issue"]>(as, "POST issues", issue);
    for (const label of labels ?? []) await this.label(number, label, as);
    return number;
  }

  async milestone(title: string): Promise<number> {
    return (await this.ask<Schemas["milestone"]>(OWNER, "POST milestones", { title })).number;
  }

  async label(issue: number, name: string, as: Login = OWNER): Promise<void> {
    await this.ask(as, `POST issues/${issue}/labels`, { labels: [name] });
  }

  async unlabel(issue: number, name: string, as: Login = OWNER): Promise<void> {
    await this.ask(as, `DELETE issues/${issue}/labels/${encodeURIComponent(name)}`);
  }

  async edit(issue: number, changes: { title?: string; body?: string; state?: string }, as: Login = OWNER) {
    await this.ask(as, `PATCH issues/${issue}`, changes);
  }

  block(issue: number, ...by: (number | Schemas["issue"])[]): void {
    this.proxy.issues.blockers.set(issue, by);
  }

  contain(issue: number, ...children: (number | Schemas["issue"])[]): void {
    this.proxy.issues.children.set(issue, children);
  }

  pulls(): Promise<Pull[]> {
    return this.ask(OWNER, "GET pulls?state=all&per_page=100");
  }

  pull(number: number): Promise<Pull> {
    return this.ask(OWNER, `GET pulls/${number}`);
  }

  comment(pull: number, body: string, as: Login = WRITER): Promise<Schemas["issue-comment"]> {
    return this.ask(as, `POST issues/${pull}/comments`, { body });
  }

  comments(pull: number): Promise<Schemas["issue-comment"][]> {
    return this.ask(OWNER, `GET issues/${pull}/comments?per_page=100`);
  }

  commentOnLine(pull: number, comment: { path: string; line: number; body: string }, as: Login = WRITER) {
    return this.ask<LineComment>(as, `POST pulls/${pull}/comments`, { side: "RIGHT", ...comment });
  }

  reply(pull: number, to: number, body: string, as: Login = WRITER): Promise<LineComment> {
    return this.ask(as, `POST pulls/${pull}/comments`, { body, in_reply_to: to });
  }

  lineComments(pull: number): Promise<LineComment[]> {
    return this.ask(OWNER, `GET pulls/${pull}/comments?per_page=100`);
  }

  review(pull: number, event: "APPROVE" | "REQUEST_CHANGES" | "COMMENT", body = "", as: Login = WRITER) {
    return this.ask<Schemas["pull-request-review"]>(as, `POST pulls/${pull}/reviews`, { event, body });
  }

  /** Adds a check run to the pull request's head. With no conclusion, it is still running. */
  async check(pull: number, name: string, conclusion?: CheckRun["conclusion"], output?: object): Promise<CheckRun> {
    const status = conclusion ? "completed" : "in_progress";
    const head_sha = (await this.pull(pull)).head.sha;
    return this.ask(OWNER, "POST check-runs", { name, head_sha, status, conclusion, output });
  }

  /** A job of Actions fails. Nobody sees it before its log is there. */
  async failCheck(pull: number, name: string, log: string): Promise<void> {
    const { id } = await this.check(pull, name);
    this.proxy.checks.logs.set(Number(id), log);
    await this.ask(OWNER, `PATCH check-runs/${id}`, { status: "completed", conclusion: "failure" });
  }

  async status(pull: number, context: string, state: "pending" | "success" | "failure" | "error", description = "") {
    await this.ask(OWNER, `POST statuses/${(await this.pull(pull)).head.sha}`, { context, state, description });
  }

  /** Someone pushes a commit of their own to the pull request's branch. */
  async push(pull: number, files: Record<string, string>, as: Login = WRITER): Promise<string> {
    return this.origin.push(as, (await this.pull(pull)).head.ref, files);
  }

  async merge(pull: number): Promise<void> {
    const { head, base } = await this.pull(pull);
    await this.ask(OWNER, `PUT pulls/${pull}/merge`, {});
    this.origin.merge(head.ref, base.ref);
  }

  async close(pull: number): Promise<void> {
    await this.ask(OWNER, `PATCH pulls/${pull}`, { state: "closed" });
  }
}
