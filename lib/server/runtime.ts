import type { LiveConfig } from "../config/live-config";
import { capacityOf } from "../config/policy";
import { Dispatcher, type DispatcherOptions } from "../dispatcher/dispatcher";
import { useOutput } from "../features";
import { Gateway } from "../gateway/gateway";
import type { Services } from "../operations/call";
import type { Runners } from "../runners/runner";
import type { ScriptRunner } from "../runners/script";
import { openStore, type Store } from "../store/store";
import type { Clock } from "../system/clock";
import { type Gauges, systemGauges } from "../system/gauges";
import type { Home } from "../system/home";
import { newId } from "../system/ids";
import { type Log, NO_LOG } from "../system/log";
import type { LargeWork } from "./thread/large-work";

interface RuntimeOptions {
  home: Home;
  config: LiveConfig;
  /** Default: that of the home. */
  store?: Store;
  clock: Clock;
  /** Default: this machine's. */
  gauges?: Gauges;
  log?: Log;
  env: NodeJS.ProcessEnv;
  /** Given the gateway, which needs the store. */
  runners(gateway: Gateway): Runners;
  scripts: ScriptRunner;
  whyNoSandbox: DispatcherOptions["whyNoSandbox"];
  url: string;
  serves: DispatcherOptions["serves"];
  giveWay?(): void;
}

export interface Runtime extends Services {
  dispatcher: Dispatcher;
  gateway: Gateway;
  largeWork?: LargeWork;
}

/** Wires the store and the dispatcher together. Nothing is dispatched until `dispatcher.start()`. */
export function createRuntime({ config, giveWay, env, log = NO_LOG, ...options }: RuntimeOptions): Runtime {
  const { home, clock, store = openStore(home.database), gauges = systemGauges() } = options;
  const gateway = new Gateway({ store, config, clock, env });
  const runners = options.runners(gateway);
  const capacity = capacityOf(config.current);
  const dispatcher = new Dispatcher({ ...options, store, config, env, gauges, runners, capacity, useOutput, log });
  config.changed.listen(() => dispatcher.setCapacity(capacityOf(config.current)));
  return { instance: newId(), home, clock, env, store, config, dispatcher, gateway, log, giveWay };
}
