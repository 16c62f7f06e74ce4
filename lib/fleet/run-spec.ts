import type { Card } from "../board/card";
import type { Config } from "../board/config";
import { needsSandbox } from "../board/run";
import type { Swarm } from "../board/swarm";
import { proxyOf } from "../config/proxy";
import type { Job } from "../runners/runner";
import type { Store } from "../store/store";
import { Git } from "../workspaces/git/git";
import { authorOf } from "../workspaces/git/remote";
import type { RunSpec } from "./orders";

interface Sources {
  card: Card;
  swarm: Swarm;
  store: Store;
  config: { current: Config };
  env: NodeJS.ProcessEnv;
}

export async function runSpecOf(job: Job, { card, swarm, store, config, env }: Sources): Promise<RunSpec> {
  const { run, briefing, earlier } = job;
  const { repository, dir } = swarm;
  const hasDir = swarm.workspace !== "scratch" && dir !== null;
  return {
    run,
    briefing,
    earlier: earlier.map(({ id }) => id),
    config: excerptOf(config.current, job),
    identity: repository ? await authorOf(Git.of(repository, { env, signal: job.signal })) : {},
    needsSandbox: needsSandbox(run, swarm, config.current),
    workspace: repository
      ? { kind: "worktree", prefix: repository.prefix, copy: swarm.copy }
      : hasDir
        ? { kind: "dir", path: dir, id: swarm.id }
        : { kind: "scratch", id: store.cards.rootOf(card).id },
  };
}

/** Of an endpoint, a machine needs only the name of its key, so as to keep that from an agent program. */
function excerptOf(config: Config, { run: { profile } }: Job): RunSpec["config"] {
  const servers = Object.entries(config.mcpServers ?? {}).filter(([name]) => profile.tools.includes(name));
  const endpoints = Object.entries(config.endpoints ?? {}).map(([name, { keyEnv }]) => [name, { keyEnv }]);
  return {
    mcpServers: Object.fromEntries(servers),
    endpoints: Object.fromEntries(endpoints),
    defaults: { proxy: proxyOf(profile, config) },
  };
}
