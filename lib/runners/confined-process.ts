import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { filesIn } from "../board/briefing";
import type { Source } from "../board/profile";
import type { SandboxTerms } from "../board/sandbox";
import { exemptHosts, proxyOf } from "../config/proxy";
import { proxyFor } from "../gateway/route";
import { npmSettingsIn, openCaches } from "../sandbox/caches";
import { confine } from "../sandbox/confine";
import { userHome } from "../sandbox/credential-stores";
import { all, type Layer, place } from "../sandbox/layers";
import type { NetworkRules, WayOut } from "../sandbox/proxy";
import { explainHost, explainOutput } from "../sandbox/refusals";
import { behindRelay } from "../sandbox/relay-command";
import { usualLayers } from "../sandbox/usual-layers";
import { viewLayers } from "../sandbox/view";
import { isDirectory, isInside, isLink } from "../system/files";
import { sha256 } from "../system/ids";
import type { Listener } from "../system/processes/processes";
import type { ProcessEnd, ProcessRequest } from "../system/processes/protocol";
import { PrivateRepository } from "../workspaces/git/private-repository";
import type { RunnerHost } from "./environment";
import type { Assignment } from "./runner";

export interface Launch extends ProcessRequest, Listener {
  signal: AbortSignal;
  /** What it needs in a sandbox, besides its workspace. */
  layers?: Layer[];
  /** It is a check or a setup, and shares no temporary files with the worker. */
  isScript?: true;
  /** It is Muster's own search, which runs nothing that is in the workspace. */
  isSearch?: true;
}

/** `refusal` says how the sandbox stood in its way, and what would allow that. */
export type LaunchEnd = ProcessEnd & { refusal?: string };

const WHERE: Partial<Record<Source, string>> = { card: "on its card", plan: "in its plan", profile: "in its profile" };

/** Starts it as it is. */
export function start(launch: Launch, host: RunnerHost) {
  const { started, activity, output, signal, layers: _, isScript: __, isSearch: ___, ...request } = launch;
  return host.processes.run(request, { started, activity, output }, signal);
}

/** One process in a sandbox, from its layers to what it was refused. */
export class ConfinedProcess {
  private refusal?: string;
  private readonly where: string;

  constructor(
    private readonly own: { terms: SandboxTerms; temp: string },
    private readonly request: Launch,
    private readonly job: Assignment,
    private readonly host: RunnerHost,
  ) {
    this.where = WHERE[job.run.profile.sources.sandbox ?? "built-in"] ?? "in the config";
  }

  rulesFor(listed: string[]): NetworkRules {
    const { job, host, where } = this;
    const board = new URL(job.api.url);
    const isExempt = ({ hostname }: URL) =>
      exemptHosts(host.env).some((name) => `.${hostname}`.endsWith(name.replace(/^\*?\.?/, ".")));
    return {
      hosts: [...listed, `${board.hostname}:${board.port || (board.protocol === "https:" ? 443 : 80)}`],
      upstreamFor: (address) =>
        isExempt(address) ? undefined : proxyFor(address, proxyOf(job.run.profile, host.config()), host.env),
      refuse: (name) => this.explain(explainHost(name, { terms: this.own.terms, where })),
    };
  }

  async run(wayOut: WayOut): Promise<LaunchEnd> {
    const { request, job, host, where } = this;
    const { terms, temp } = this.own;
    const caches = this.cachesOf(job);
    const cacheVariables = openCaches(caches, job.root, host.env);
    const owners = this.ownersLayers();
    const npmrc = join(job.files.sandbox, "npmrc");
    const hasOwnNpmrc = owners.some(({ path }) => path === join(userHome(host.env), ".npmrc"));
    const npm = hasOwnNpmrc ? {} : npmSettingsIn(npmrc, host.env);
    const layers = place([
      ...this.layers(),
      ...all("write", [caches]),
      ...all("read", [npmrc]),
      ...wayOut.layers,
      ...owners,
    ]);
    const isLinux = process.platform === "linux";
    const tmp = isLinux ? "/tmp" : temp;
    const passed = Object.entries(request.env).filter(([name]) => job.run.profile.env.includes(name));
    const own = { ...cacheVariables, ...npm, TMPDIR: tmp, TMP: tmp, TEMP: tmp };
    const variables = { ...request.env, ...own, ...Object.fromEntries(passed), ...wayOut.variables };
    const { argv: inner, env } = behindRelay(wayOut.relay, { argv: request.argv, env: variables });
    const argv = confine(inner, layers, { ...host, ownNetwork: terms.network !== undefined });

    const read = (text: string) => {
      const explanation = explainOutput(text, { ...host, terms, where, layers, cwd: request.cwd });
      if (explanation) this.explain(explanation);
    };
    const { output } = request;
    // An agent program's tools fail within it, and it goes on.
    const hear = (text: string) => {
      if (/Read-only file system|EROFS/.test(text)) read(text);
      return output?.(text);
    };
    const end = await start({ ...request, argv, env, hasInit: isLinux, output: request.jsonRpc ? hear : output }, host);
    if (end.kind === "exited" && end.code !== 0 && !this.refusal) read(`${end.stdout}\n${end.stderr}`);
    return { ...end, refusal: this.refusal };
  }

  private layers(): Layer[] {
    const { request, job, host } = this;
    const { files, root } = job;
    const repository = new PrivateRepository(root);
    // An agent must not get at a folder in the machine's /tmp by naming it, nor lose its own of that name.
    const isAgents = job.run.profile.kind === "model" && !request.isScript && !request.jsonRpc;
    const argv = isAgents ? request.argv.slice(0, 1) : request.argv;
    const others = job.briefing.inputs.flatMap(({ git }) => git?.repository ?? []);
    const mentions = [...argv, ...Object.values(request.env), root, repository.origin()?.gitDir ?? "", ...others];
    return [
      ...usualLayers({ ...host, temp: this.own.temp, mentions }),
      ...viewLayers([files.briefing, files.submission, ...filesIn(job.briefing)], files, host.home),
      ...repository.layers(host.home),
      ...all("hidden", this.own.terms.hide ?? []),
      ...(request.layers ?? []),
    ];
  }

  private ownersLayers(): Layer[] {
    const { read = [], write = [] } = this.own.terms;
    const { root } = this.job;
    const locate = (path: string) => resolve(this.job.workspace, path.replace(/^~(?=$|\/)/, userHome(this.host.env)));
    // The workspace is open already, but for its .git, and a worker could make any other path in it a link.
    // A .git that is a file stays as it is, because it tells Muster where to find the repository.
    const isGitDir = (path: string) => path === join(root, ".git") && isDirectory(path) && !isLink(path);
    const needsLayer = (path: string) => !isInside(root, path) || isGitDir(path);
    const writable = write.map(locate).filter(needsLayer);
    for (const path of writable) if (!existsSync(path)) mkdirSync(path, { recursive: true });
    return [...all("read", read.map(locate).filter(needsLayer)), ...all("write", writable)];
  }

  /** Each project has its own. A clean checkout's are apart from the workers', who could otherwise decide a check by them. */
  private cachesOf({ root, isClean }: Assignment): string {
    const { home } = this.host;
    const project = new PrivateRepository(root).origin()?.gitDir ?? (isInside(home.root, root) ? "" : root);
    return join(home.caches, `${sha256(project).slice(0, 12)}-${isClean ? "check" : "work"}`);
  }

  private explain(explanation: string): string {
    if (this.refusal !== explanation && !this.request.isScript) this.job.explain(explanation);
    this.refusal = explanation;
    return explanation;
  }
}
