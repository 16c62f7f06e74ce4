import { join } from "node:path";
import { type Briefing, filesIn, relocate } from "../board/briefing";
import type { Card } from "../board/card";
import { objectionToHandoff } from "../board/handoff";
import { messageOf } from "../board/refusal";
import type { Outcome } from "../board/run";
import type { Swarm } from "../board/swarm";
import type { LiveConfig } from "../config/live-config";
import type { Job } from "../runners/runner";
import type { ScriptResult } from "../runners/script";
import type { PreparedProgram, ProgramNeeds, Site, Toolbox } from "../runners/site";
import type { Tool } from "../runners/tool";
import type { Store } from "../store/store";
import { readTextIfPresent } from "../system/files";
import { Signal } from "../system/signal";
import type { Fleet } from "./fleet";
import { Link, type News } from "./link";
import { runSpecOf } from "./run-spec";
import { fetchArtifacts, sendFile } from "./transfer";

interface RemoteSetting {
  card: Card;
  swarm: Swarm;
  fleet: Fleet;
  store: Store;
  config: LiveConfig;
  env: NodeJS.ProcessEnv;
}

/** The machine of a queue that a run works on, as the board sees it. One is sent for when the run first needs it. */
export class RemoteSite implements Site {
  workspace = "";
  briefing: Briefing;
  private link?: Link;
  private opening?: Promise<Link>;
  private readonly output = new Signal<string>();

  constructor(
    private readonly job: Job,
    private readonly setting: RemoteSetting,
  ) {
    this.briefing = job.briefing;
  }

  get machine(): string | null {
    return this.link?.machine ?? null;
  }

  /** A worktree travels with its card, unless its last run ended before that was brought back. */
  get mayLackFiles(): boolean {
    const { store, swarm } = this.setting;
    const before = this.job.earlier.map(({ id }) => store.runs.get(id));
    return before.some(({ outcome, machine }) =>
      swarm.repository ? outcome === "deferred" || outcome === "interrupted" : machine !== this.machine,
    );
  }

  /** Resolves once a machine has the run and its files. If none takes it, it stops the run and rejects. */
  reach(): Promise<Link> {
    this.opening ??= this.open();
    return this.opening;
  }

  /** Whether the board is only waiting for a process there to end, which the next server can do as well. */
  awaits(process: "command" | "check"): boolean {
    const verbs = process === "command" ? (["runCommand"] as const) : (["runScript", "checkCommit"] as const);
    return verbs.some((verb) => this.link?.isAsking(verb));
  }

  /** Resolves once no process of a stopped run is left there. */
  async halt(): Promise<void> {
    await this.link?.ask("stop", null).catch(() => {});
  }

  async runCommand(): Promise<Outcome> {
    const link = await this.reach();
    const outcome = await link.ask("runCommand", null).finally(this.job.timeTool());
    if (outcome.kind === "cancelled") return { kind: "interrupted", reason: `${link.machine} stopped it.` };
    if (outcome.kind !== "handed_off") return outcome;
    const { handoff } = outcome;
    const objection = objectionToHandoff(handoff);
    if (objection) throw new Error(`The handoff ${objection}`);
    const artifacts = await fetchArtifacts(handoff.artifacts, this.job.files.artifacts, link);
    return { kind: "handed_off", handoff: { ...handoff, artifacts } };
  }

  async runScript(command: string): Promise<ScriptResult> {
    const submission = readTextIfPresent(this.job.files.submission);
    const script = await (await this.reach()).ask("runScript", { command, submission });
    this.job.signal.throwIfAborted();
    return script;
  }

  async keepArtifacts(paths: string[], into: string): Promise<string[]> {
    if (paths.length === 0) return [];
    const link = await this.reach();
    return fetchArtifacts(await link.ask("keepArtifacts", { paths }), into, link);
  }

  async openToolbox(): Promise<Toolbox> {
    const link = await this.reach();
    const tools = (await link.ask("openToolbox", null)).map(
      (offer): Tool => ({
        ...offer,
        describe: (input) => link.ask("describeCall", { tool: offer.name, input }).catch(() => offer.name),
        call: (input) =>
          link
            .ask("callTool", { tool: offer.name, input })
            .catch((error) => ({ text: messageOf(error), failed: true })),
      }),
    );
    return { tools, close: () => link.ask("closeToolbox", null).catch(() => {}) };
  }

  async prepareProgram({ boardTools, choice }: ProgramNeeds): Promise<PreparedProgram | string> {
    const link = await this.reach();
    // The rest of a choice tells where its endpoint is, which is the board's business.
    const model = choice && { api: choice.api, model: choice.model, settings: choice.settings };
    const prepared = await link.ask("prepareProgram", { boardTools, choice: model });
    if (typeof prepared === "string") return `On ${link.machine}: ${prepared}`;
    return {
      ...prepared,
      write: (text) => link.tell("writeToProgram", { text }),
      run: (output, signal) => {
        this.output.listen(output);
        signal.addEventListener("abort", () => link.tell("endProgram", null));
        return link.ask("runProgram", null).catch(() => ({ kind: "lost" }));
      },
    };
  }

  async areOpen(paths: string[], writes: boolean): Promise<boolean> {
    return (await this.reach()).ask("areOpen", { paths, writes });
  }

  /** A run that waits for other cards gives up its place on the machine, so that they can have it. */
  stepOut(): void {
    this.link?.tell("stepOut", null);
  }

  async stepIn(): Promise<void> {
    await this.link?.ask("stepIn", null).catch(() => {});
  }

  private async open(): Promise<Link> {
    const { job, setting } = this;
    const { fleet, card, swarm } = setting;
    const { queue = "" } = job.run.profile;
    const summoned = fleet.summon(job, { queue, profile: card.profile, board: swarm.board });
    const link = await job.whileWaiting("slot", `On its way to the queue "${queue}"`, summoned);
    if (!(link instanceof Link)) {
      job.stop(link);
      throw new Error("No machine has taken it.");
    }
    this.link = link;
    link.listen((news) => this.hear(news));
    const { workspace, inputs, begun, notice, obstacle, secrets } = await link.ask(
      "open",
      await runSpecOf(job, setting),
    );
    job.secrets.recognise(secrets);
    if (job.signal.aborted) link.stop();
    else job.signal.addEventListener("abort", () => link.stop());
    job.notice(
      job.run.machine === null ? `Claimed by ${link.machine}.` : `The board is back in touch with ${link.machine}.`,
    );
    if (notice) job.notice(notice);
    if (obstacle) {
      job.stop({ kind: "blocked", on: "attention", question: `On ${link.machine}: ${obstacle} Then retry.` });
      throw new Error(obstacle);
    }

    this.workspace = workspace;
    this.briefing = relocate(job.briefing, (path) => join(inputs, path));
    for (const file of begun ? [] : filesIn(job.briefing)) {
      if (!job.signal.aborted) await sendFile(file, { place: "inputs", name: file }, link);
    }
    return link;
  }

  private hear(news: News): void {
    const { job } = this;
    if (news.kind === "activity") job.report(news.text);
    else if (news.kind === "refusal") job.explain(news.text);
    else if (news.kind === "output") this.output.emit(news.text);
    else if (news.kind === "quit") job.stop({ kind: "interrupted", reason: news.reason });
    else for (const { kind, text } of news.entries) job.transcript[kind === "notice" ? "add" : "append"](kind, text);
  }
}
