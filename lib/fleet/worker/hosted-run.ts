import { mkdir, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { relocate } from "../../board/briefing";
import type { Outcome } from "../../board/run";
import { BriefingFile } from "../../runners/briefing-file";
import { runCleanCheck } from "../../runners/clean-check";
import { CommandRunner } from "../../runners/command/command-runner";
import type { RunnerHost } from "../../runners/environment";
import { localSite } from "../../runners/local-site";
import type { Assignment } from "../../runners/runner";
import { type ScriptResult, scriptRunnerOn } from "../../runners/script";
import type { PreparedProgram, Site, Toolbox } from "../../runners/site";
import type { Tool } from "../../runners/tool";
import { whyNoSandbox } from "../../sandbox/confine";
import type { Home } from "../../system/home";
import { newId } from "../../system/ids";
import { keepArtifacts } from "../../workspaces/artifacts";
import type { CheckoutPool } from "../../workspaces/git/checkout-pool";
import type { Copy } from "../../workspaces/git/copies";
import { Git } from "../../workspaces/git/git";
import { leaveWorkspace } from "../../workspaces/git/nested/visits";
import { RunSecrets } from "../../workspaces/secrets/run-secrets";
import { trackedIn, trackedOnBranch } from "../../workspaces/secrets/tracking";
import { cardBranchOf } from "../../workspaces/workspace";
import type { Inputs, Obedience, RunSpec } from "../orders";
import { readPiece } from "../pieces";
import type { BoardConnection } from "./board-connection";
import { Checkout } from "./checkout";
import { clearRun, workspaceFor, writePiece } from "./files";
import type { Place } from "./places";
import { TranscriptRelay } from "./transcript-relay";

export interface Premises extends Omit<RunnerHost, "config"> {
  /** Where this worker keeps its files, laid out as a home is. */
  desk: Home;
  api: Assignment["api"];
  connection: BoardConnection;
  place: Place;
  checkouts: CheckoutPool;
  log(connection: string): void;
}

/** A claimed run, on the machine that does its work. It does nothing but what the board orders. */
export class HostedRun implements Omit<Obedience, "open"> {
  /** Fires when the run is stopped. */
  private readonly stopped = new AbortController();
  /** Fires when the board that started them has gone: for scripts, tool calls and the agent program. */
  private session = new AbortController();
  private readonly atWork = new Set<Promise<unknown>>();
  private readonly job: Assignment;
  private readonly machine: RunnerHost;
  private readonly site: Site;
  private readonly needsSandbox: boolean;
  private command?: Promise<Outcome>;
  private running?: Promise<Outcome>;
  private toolbox?: Toolbox;
  private program?: PreparedProgram;
  private programEnd = new AbortController();
  private checkout?: Checkout;

  static async open(runSpec: RunSpec, premises: Premises): Promise<HostedRun> {
    const run = new HostedRun(runSpec, await workspaceFor(runSpec, premises.desk), premises);
    await mkdir(run.job.files.dir, { recursive: true });
    await run.job.briefingFile.write();
    return run;
  }

  private constructor(
    { run, briefing, earlier, config, identity, needsSandbox, workspace: place }: RunSpec,
    private readonly workspace: { path: string; notice?: string },
    private readonly premises: Premises,
  ) {
    const { desk, api, connection, env } = premises;
    const files = desk.run(run.id);
    this.needsSandbox = needsSandbox;
    this.machine = { ...premises, config: () => config };
    const copy = (place.kind === "worktree" && place.copy) || [];
    const tracking = (paths: string[]) => this.trackedAmong(paths, place);
    const relocated = relocate(briefing, (path) => join(files.dir, "inputs", path));
    this.job = {
      run,
      briefing: relocated,
      briefingFile: new BriefingFile(files.briefing, relocated),
      workspace: workspace.path,
      root: place.kind === "worktree" ? desk.scratch(run.cardId) : workspace.path,
      explain: (text) => connection.mention({ kind: "refusal", text }),
      files,
      secrets: new RunSecrets({ workspace: workspace.path, copy, tracking, profile: run.profile, env }, config),
      identity,
      earlier: earlier.map(desk.run),
      api,
      signal: this.stopped.signal,
      report: (text) => connection.mention({ kind: "activity", text: text.slice(0, 500) }),
    };
    this.site = localSite(this.job, this.machine);
  }

  isAtWork(): boolean {
    return this.atWork.size > 0 || this.toolbox !== undefined;
  }

  /** A command goes on, and its outcome is kept. All else was part of a talk with the last board, which is over. */
  async meetBoard() {
    await this.rise();
    const { path: workspace, notice } = this.workspace;
    const obstacle = this.needsSandbox ? await whyNoSandbox(this.machine) : undefined;
    return {
      workspace,
      notice,
      obstacle,
      inputs: join(this.job.files.dir, "inputs"),
      begun: this.command !== undefined,
      secrets: await this.findSecrets(),
    };
  }

  write(piece: Inputs["write"]) {
    return writePiece(join(this.job.files.dir, piece.place), piece);
  }

  read({ name, offset }: Inputs["read"]) {
    return readPiece(join(this.job.files.artifacts, name), offset);
  }

  async keepArtifacts({ paths }: Inputs["keepArtifacts"]): Promise<string[]> {
    const { files } = this.job;
    const copies = await keepArtifacts(paths, join(files.artifacts, newId()), this.job, this.machine.home);
    return copies.map((copy) => relative(files.artifacts, copy));
  }

  runCommand(): Promise<Outcome> {
    this.command ??= this.startCommand();
    return this.command;
  }

  runScript({ command, submission }: Inputs["runScript"]): Promise<ScriptResult> {
    return this.asScript(submission, (job) => scriptRunnerOn(this.machine)(command, job));
  }

  checkCommit({ url, check, submission }: Inputs["checkCommit"]): Promise<ScriptResult> {
    return this.asScript(submission, async (job) => {
      const clone = await this.checkoutFrom(url).receive(check.commit);
      const host = {
        checkouts: this.premises.checkouts,
        scripts: scriptRunnerOn(this.machine),
        repository: (signal: AbortSignal) =>
          Git.of({ root: clone.dir, anonymous: false }, { ...job, env: clone.env, signal }),
      };
      return runCleanCheck({ ...check, copies: this.received(check.copies) }, job, host);
    });
  }

  async openToolbox() {
    this.toolbox = await this.track(this.site.openToolbox());
    return this.toolbox.tools.map(({ name, description, inputSchema, exclusive }) => ({
      name,
      description,
      inputSchema,
      exclusive,
    }));
  }

  describeCall({ tool, input }: Inputs["describeCall"]) {
    return this.tool(tool).describe(input);
  }

  callTool({ tool, input }: Inputs["callTool"]) {
    return this.track(this.tool(tool).call(input, AbortSignal.any([this.job.signal, this.session.signal])));
  }

  async closeToolbox(): Promise<void> {
    const { toolbox } = this;
    this.toolbox = undefined;
    if (toolbox) await this.track(toolbox.close());
  }

  async prepareProgram(needs: Inputs["prepareProgram"]) {
    const prepared = await this.site.prepareProgram(needs);
    if (typeof prepared === "string") return prepared;
    this.program = prepared;
    return { mode: prepared.mode, servers: prepared.servers };
  }

  /** A stop does not end it: the board first gives it a moment to save its session. */
  runProgram() {
    const output = (text: string) => this.premises.connection.report({ kind: "output", text });
    return this.program && this.track(this.program.run(output, this.programEnd.signal));
  }

  writeToProgram({ text }: Inputs["writeToProgram"]): void {
    this.program?.write(text);
  }

  endProgram(): void {
    this.programEnd.abort();
    this.programEnd = new AbortController();
  }

  areOpen({ paths, writes }: Inputs["areOpen"]) {
    return this.site.areOpen(paths, writes);
  }

  checkOut(order: Inputs["checkOut"]) {
    return this.checkoutFrom(order.url).moveTo({ ...order, copies: this.received(order.copies) });
  }

  async seal() {
    await this.checkout?.seal();
    return this.findSecrets();
  }

  checkpoint({ message }: Inputs["checkpoint"]) {
    return this.checkout?.checkpoint(message);
  }

  handIn({ message }: Inputs["handIn"]) {
    return this.checkout?.handIn(message);
  }

  advance({ from, to }: Inputs["advance"]) {
    return this.checkout?.advance(from, to);
  }

  release({ commit }: Inputs["release"]): void {
    this.checkout?.release(commit);
  }

  stepOut(): void {
    this.premises.place.stepOut();
  }

  stepIn(): Promise<void> {
    return this.premises.place.stepIn(this.job.signal);
  }

  /** Resolves when none of its processes is left. */
  async stop(): Promise<void> {
    this.stopped.abort();
    await Promise.allSettled(this.atWork);
  }

  /** The same, with no board to wind its talk up. */
  async abandon(): Promise<void> {
    await Promise.all([this.rise(), this.stop()]);
  }

  async close(): Promise<void> {
    await leaveWorkspace(this.job, this.premises, this.premises.log);
    await this.checkout?.close();
    await clearRun(this.job.files);
  }

  private checkoutFrom(url: string): Checkout {
    const { desk, home, env, log } = this.premises;
    this.checkout ??= new Checkout(url, { ...this.job, env: { ...env, ...this.job.identity } }, { desk, home }, log);
    return this.checkout;
  }

  private async findSecrets() {
    await this.job.secrets.readEnvFiles();
    return this.job.secrets.fingerprints();
  }

  private async trackedAmong(paths: string[], place: RunSpec["workspace"]): Promise<string[]> {
    const { run, workspace, signal } = this.job;
    if (place.kind === "worktree" && this.checkout)
      return trackedOnBranch(this.checkout.clone, cardBranchOf({ id: run.swarmId }, run.cardId), place.prefix, paths);
    const isUsers = place.kind === "dir" && place.path === workspace;
    return isUsers ? trackedIn(Git.within(workspace, { env: this.premises.env, signal, run }), paths) : [];
  }

  private received(copies: Copy[]): Copy[] {
    const dir = join(this.job.files.dir, "copies");
    return copies.map((copy) => (copy.kind === "file" ? { ...copy, source: join(dir, copy.name) } : copy));
  }

  private async asScript(submission: string | undefined, run: (job: Assignment) => Promise<ScriptResult>) {
    const job = { ...this.job, signal: AbortSignal.any([this.job.signal, this.session.signal]) };
    if (submission !== undefined) await writeFile(job.files.submission, submission);
    return this.track(run(job)).catch((error): ScriptResult => {
      if (job.signal.aborted) return { kind: "lost" };
      throw error;
    });
  }

  private async startCommand(): Promise<Outcome> {
    const relay = new TranscriptRelay(this.job.files.transcript, this.premises.connection);
    const running = new CommandRunner(this.machine).run({
      ...this.job,
      report: () => void relay.catchUp(),
      timeTool: () => () => {},
      keepArtifacts: (paths) => this.keepArtifacts({ paths }),
    });
    this.running = running;
    return this.track(running).finally(() => relay.catchUp());
  }

  private async rise(): Promise<void> {
    this.session.abort();
    this.session = new AbortController();
    this.endProgram();
    await this.closeToolbox();
    await Promise.allSettled([...this.atWork].filter((work) => work !== this.running));
  }

  private tool(name: string): Tool {
    const tool = this.toolbox?.tools.find((each) => each.name === name);
    if (!tool) throw new Error("The run's tools have been closed.");
    return tool;
  }

  private track<Result>(work: Promise<Result>): Promise<Result> {
    this.atWork.add(work);
    return work.finally(() => this.atWork.delete(work));
  }
}
