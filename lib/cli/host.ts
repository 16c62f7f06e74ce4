import { messageOf } from "../board/refusal";
import { tryToClaim } from "../server/claim-home";
import { startHost } from "../server/host";
import { homeAt } from "../system/home";
import type { HostReport } from "./connect";
import { closeOnSignal } from "./shutdown";

/** The hidden command by which any other starts a background host. It reports back once, and is then on its own. */
export async function host(): Promise<void> {
  const report: HostReport = {};
  try {
    const claim = tryToClaim(homeAt());
    if (claim) closeOnSignal(await startHost(claim, { ...process.env }));
    report.started = claim !== undefined;
  } catch (error) {
    report.error = messageOf(error);
  }
  process.send?.(report, undefined, undefined, () => process.connected && process.disconnect());
}
