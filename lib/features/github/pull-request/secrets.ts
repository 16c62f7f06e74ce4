import { holdsMerge } from "../../../board/flag";
import { refuse } from "../../../board/refusal";
import type { Swarm } from "../../../board/swarm";
import { list } from "../../../board/words";
import { flaggedOnBranch } from "../../../operations/merge-swarm";
import type { Store } from "../../../store/store";

/** What is pushed cannot be taken back, so what looks like a credential is not pushed even as a draft. */
export function requireNoSecret(swarm: Swarm, store: Store): void {
  const leaking = flaggedOnBranch(swarm, store).filter(({ flags }) =>
    flags?.some((flag) => flag.kind === "secret" && holdsMerge(flag)),
  );
  if (leaking.length === 0) return;
  const keys = list(leaking.map(({ key }) => `"${key}"`));
  const advice = "Drop it with `muster drop CARD` or, if it is none, accept it with `muster approve CARD`.";
  refuse(`Nothing was pushed, because the work of ${keys} has what looks like a credential. ${advice}`);
}
