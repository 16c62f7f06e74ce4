import pino from "pino";
import { Refusal } from "../board/refusal";
import { noSuch } from "../board/words";
import { censorFor } from "../config/censor";
import type { Services } from "../operations/call";
import type { Fact } from "../scheduler/facts";
import { appendToLog, type Log } from "../system/log";
import type { Runtime } from "./runtime";

const LEVELS = ["debug", "info", "warn", "error", "silent"];

/** No prompt or output is logged. An error may quote anything, so each line is searched for secrets as well. */
export function openLog(context: Pick<Services, "home" | "config" | "env">): Log {
  const { home, config, env } = context;
  const level = env.MUSTER_LOG_LEVEL?.toLowerCase() || "info";
  if (!LEVELS.includes(level)) throw new Refusal("bad_input", `MUSTER_LOG_LEVEL: ${noSuch("level", level, LEVELS)}`);
  let censor = censorFor(context);
  config.changed.listen(() => {
    censor = censorFor(context);
  });
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino(
    { level, formatters, base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime },
    { write: (line) => appendToLog(home.log, censor.text(line)) },
  );
}

/** Logs what the dispatcher commits, and its troubles and the config's as they come and go. */
export function logWork({ dispatcher, config, log }: Runtime): void {
  dispatcher.told.listen((facts) => {
    for (const fact of facts) logFact(fact, log);
  });
  let trouble: string | null = null;
  dispatcher.changed.listen(() => {
    if (dispatcher.error === trouble) return;
    trouble = dispatcher.error;
    if (trouble === null) log.info("dispatcher recovered");
    else log.error({ error: trouble }, "dispatcher held up");
  });
  // A fault quotes the line that it is on, which may be a key that was pasted there.
  config.changed.listen(() => {
    if (config.faults.length > 0) log.warn({ faults: config.faults.length }, "config faulty");
    else log.info("config changed");
  });
}

function logFact(fact: Fact, log: Log): void {
  if (fact.kind === "swarm_changed") {
    log.info({ swarmId: fact.swarmId, status: fact.swarm.status }, "swarm changed");
  } else if (fact.kind === "card_changed") {
    const { swarmId, id: cardId, status } = fact.card;
    log[status === "failed" || status === "blocked" ? "warn" : "debug"]({ swarmId, cardId, status }, "card changed");
  } else if (fact.kind === "profile_changed") {
    log[fact.resting ? "warn" : "info"]({ profile: fact.profile }, fact.resting ? "profile rests" : "profile woken");
  }
}
