import { hostname } from "node:os";
import { temporalAddress } from "../../board/config";
import { messageOf, refuseInput } from "../../board/refusal";
import { loadConfig } from "../../config/load";
import { missingSdk } from "../../fleet/temporal/sdk";
import { MachineProcess } from "../../fleet/worker/worker";
import { tryToClaim } from "../../server/claim-home";
import { systemClock } from "../../system/clock";
import { type Home, homeAt } from "../../system/home";
import { sha256 } from "../../system/ids";
import { EXIT } from "../exit";
import { printable } from "../terminal";

interface Options {
  queue: string;
  temporal?: string;
  namespace?: string;
  workers: number;
  name?: string;
  drain: number;
}

export async function worker(options: Options): Promise<void> {
  const { queue, workers: capacity, name = hostname() } = options;
  const home = homeAt();
  const missing = missingSdk(home);
  if (missing) refuseInput(missing);
  const [temporal, board] = [temporalOf(options, home), boardOf(process.env)];
  const desk = homeAt(home.worker(sha256(queue).slice(0, 12)));
  const claim = tryToClaim(desk);
  if (!claim)
    refuseInput(
      `A worker already serves "${queue}" from ${home.root}. Raise its --workers, or set MUSTER_HOME to another directory.`,
    );

  const log = (line: string) => console.error(`${new Date().toISOString()} ${printable(line)}`);
  const served = new MachineProcess({
    board,
    temporal,
    name,
    queue,
    capacity,
    home,
    desk,
    env: process.env,
    log,
    ...onSignals(options.drain),
  });
  const failure = await served.serve().then(() => undefined, messageOf);
  if (failure) console.error(printable(failure));
  claim.release();
  // The connection to Temporal would keep the process alive.
  process.exit(failure ? EXIT.badInput : EXIT.done);
}

/** TLS and the API key come from this machine's own config. */
function temporalOf({ temporal, namespace }: Options, home: Home) {
  const written = loadConfig(home.config).config.temporal;
  const address = temporal ?? written?.address ?? refuseInput("Say where Temporal is, with --temporal HOST:PORT.");
  const fault = temporalAddress.safeParse(address).error?.issues[0];
  if (fault) refuseInput(`--temporal ${fault.message}.`);
  return { ...written, address, namespace: namespace ?? written?.namespace };
}

function boardOf({ MUSTER_URL: url = "", MUSTER_TOKEN: token }: NodeJS.ProcessEnv) {
  if (!/^https?:\/\//.test(url))
    refuseInput("Set MUSTER_URL to the board's address, starting with http:// or https://.");
  if (!token)
    refuseInput("MUSTER_TOKEN is not set. To make a token, run `muster token --role worker` on the board's machine.");
  return { url: url.replace(/\/+$/, ""), token };
}

/** The first signal drains. The second, or the end of the time for that, hands the runs back. */
function onSignals(drainSeconds: number) {
  const [drain, quit] = [new AbortController(), new AbortController()];
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => (drain.signal.aborted ? quit : drain).abort());
  }
  drain.signal.addEventListener("abort", () => systemClock.after(drainSeconds * 1000, () => quit.abort()));
  return { drain: drain.signal, quit: quit.signal };
}
