import type { Services } from "../operations/call";
import { type Chore, repeat } from "../system/repeat";
import type { Signal } from "../system/signal";
import { runExperiments } from "./experiments/run-experiments";
import { Follower } from "./github/follow/follower";
import { fireDueSchedules, type fireSchedule } from "./schedules/timetable";
import { eraseExpired } from "./trash/erase";
import { retain } from "./upkeep/retention";
import { Collector } from "./webhooks/collector";
import { WebhookSender } from "./webhooks/sender";

interface Automation {
  /** Resolves once it will write nothing more. What it had yet to do is on disk for the next server. */
  stop(): Promise<void>;
}

/** Starts the background work, which needs no request. `url` is this server's address. */
export function startAutomation(services: Services, url: string, fireOne?: typeof fireSchedule): Automation {
  const stopping = new AbortController();
  const collector = new Collector(services);
  const sender = new WebhookSender(services, url, stopping.signal);
  const { dispatcher, config } = services;
  const keepAt = (chore: Chore, ...cues: Signal[]) =>
    repeat(chore, [dispatcher.changed, ...cues], services, stopping.signal);
  const running = [
    keepAt(() => collector.collect(), config.changed),
    keepAt(() => sender.sendDue(), sender.freed, config.changed),
  ];
  running.push(keepAt(() => runExperiments(services, stopping.signal)));
  running.push(keepAt(() => eraseExpired(services)));
  const follower = new Follower(services, stopping.signal);
  // A background host works only for its clients. It would exit with any other work half done.
  if (!services.giveWay) {
    running.push(keepAt(() => fireDueSchedules(services, stopping.signal, fireOne)));
    running.push(keepAt(() => follower.lookAtDue(), follower.freed));
    running.push(repeat(retain(services, stopping.signal), [config.changed], services, stopping.signal));
  }
  return {
    async stop() {
      stopping.abort();
      await Promise.all([...running, sender.idle(), follower.idle()]);
    },
  };
}
