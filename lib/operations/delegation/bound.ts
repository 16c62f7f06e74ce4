import type { Policy } from "../../board/profile";
import { Refusal } from "../../board/refusal";
import type { Swarm } from "../../board/swarm";
import { count } from "../../board/words";
import type { Store } from "../../store/store";

/** Only a person can raise this limit, so a card that reaches it stops and asks. */
export class TooManyCards extends Refusal {}

export function requireRoomForAgents(swarm: Swarm, wanted: number, { delegation }: Policy, store: Store): void {
  const added = store.cards.countByAgents(swarm.id);
  if (added + wanted <= delegation.maxCards) return;
  throw new TooManyCards(
    "wrong_state",
    `Agents have added ${count(added, "card")} to this swarm, and ${wanted} more would pass the limit of ${delegation.maxCards}. ` +
      'The owner can raise "delegation.maxCards" and have the swarm take up the config.',
  );
}
