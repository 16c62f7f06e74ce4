import { fstatSync } from "node:fs";
import { claimForServer } from "../server/claim-home";
import { addSampleIfNew } from "../server/sample";
import { startServer } from "../server/server";
import { homeAt } from "../system/home";
import { closeOnSignal } from "./shutdown";

interface ServeOptions {
  port: number;
  host: string;
  open: boolean;
  /** In seconds. */
  drain?: number;
  dev?: boolean;
}

export async function serve({ open, drain = 0, ...options }: ServeOptions): Promise<void> {
  const home = homeAt();
  const claim = await claimForServer(home, () =>
    console.error("Taking over from the background host that an earlier command started…"),
  );
  // Every run reads the variables, and a plain copy is much quicker to read than `process.env`.
  const server = await startServer(claim, { ...options, env: { ...process.env } });
  closeOnSignal(server, drain * 1000);
  if (open) await addSampleIfNew(server.runtime);

  const link = `${server.url}/?token=${server.token}`;
  console.log(`Muster is serving ${home.root}\n\n  ${printsToJournal() ? server.url : link}\n`);
  if (open) await openBrowser(link);
}

/** Others can read systemd's journal, and it is kept for long, so the owner's token stays out of it. */
function printsToJournal(): boolean {
  const { dev, ino } = fstatSync(process.stdout.fd);
  return process.env.JOURNAL_STREAM === `${dev}:${ino}`;
}

/** Where there is no browser to open, the printed link is enough. */
async function openBrowser(link: string): Promise<void> {
  if (process.env.BROWSER === "none") return;
  const { default: open } = await import("open");
  const browser = await open(link).catch(() => undefined);
  browser?.on("error", () => {});
}
