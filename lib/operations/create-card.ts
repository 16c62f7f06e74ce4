import { sourceOfItems } from "../board/fan-out";
import { looseCardSchema } from "../board/plan";
import type { ProjectKey } from "../board/project";
import { badInput, type Fault, Refusal } from "../board/refusal";
import { checked } from "../config/document/check";
import { BOTH_WAYS } from "../plan/check-fan-out";
import type { PlanContext } from "../plan/check-plan";
import { declining, lineageWith } from "../plan/inherit";
import { recordsOf } from "../plan/records";
import type { Store } from "../store/store";
import type { Transaction } from "../store/transaction";
import type { Begin, Call, Handler } from "./call";
import { cardDetail } from "./card-view";
import { objectionToPrerequisite } from "./check-in-swarm";
import { checkRequestedPlan, planContext } from "./check-request";
import { resolveId } from "./ids";
import { createOnce } from "./once";
import { askedOf, choiceIn } from "./place-choice";
import { placeOf } from "./project/place";
import { standingOf } from "./project/standing";
import { waitForCard } from "./wait";

export const createCard: Handler<"createCard"> = async (request, call) => {
  const { card, cwd, draft = false, wait, idempotencyKey } = request;
  const place = call.actor.role === "owner" ? placeOf(cwd, call) : undefined;
  const isProject = place && standingOf(place.root, call).status !== "none";
  const id = await createOnce(call, idempotencyKey, ["createCard", card, draft, ...askedOf(request)], (tx, begin) =>
    addLooseCard(
      tx,
      begin,
      card,
      {
        draft,
        cwd: isProject || followsWorkIn(place?.root, card, call) ? cwd : undefined,
        choice: choiceIn(request, call),
      },
      call,
    ),
  );
  await waitForCard(id, wait, call);
  return cardDetail(id, call);
};

/** Whether it comes after a card that works in this repository. */
function followsWorkIn(root: string | undefined, card: unknown, call: Call): boolean {
  const { store } = call;
  const earlier = (root ? checked(looseCardSchema, card).after : undefined)?.flatMap(
    (id) => store.cards.find(resolveId("card", id, call)) ?? [],
  );
  return earlier?.some(({ swarmId }) => store.swarms.get(swarmId).repository?.root === root) ?? false;
}

/** A loose card is a hidden swarm of one, so it is checked, frozen and dispatched like any other. */
export function addLooseCard(
  tx: Transaction,
  begin: Begin,
  input: unknown,
  { draft, cwd, choice, declined = [] }: Pick<PlanContext, "draft" | "cwd" | "choice"> & { declined?: ProjectKey[] },
  call: Call,
): string {
  const { board, after: written = [], each: listed, ...planned } = checked(looseCardSchema, input);
  if (listed && planned.bestOf) throw badInput([{ path: ["bestOf"], message: BOTH_WAYS }]);
  const source = listed && sourceOfItems(listed, () => false);
  const each = source ? [resolveId("card", source.key, call), ...source.path].join(".") : null;
  const after = [...new Set([...written, ...(source ? [source.key] : [])].map((id) => resolveId("card", id, call)))];

  const context = { ...planContext(call, { draft }), cwd, choice };
  const linkFaults = after.flatMap((id) => checkPrerequisite(id, tx.store));
  const sound = checkAsPlan({ board, cards: [planned] }, context, linkFaults, call);

  const records = recordsOf(sound, draft ? "draft" : "queued", tx);
  const swarm = { ...records.swarm, loose: true, lineage: declining(declined, records.swarm) };
  const cards = records.cards.map((card) => ({ ...card, key: planned.key ?? card.id, each }));
  const cardId = cards[0]?.id ?? "";
  swarm.lineage = lineageWith(swarm, planned.key ?? cardId, planned);
  const whole = { ...records, swarm, cards, dependencies: after.map((afterId) => ({ cardId, afterId })) };
  if (draft) tx.addSwarm(whole);
  else begin(whole);
  return cardId;
}

/** Reports faults by their place in the card, since the caller never saw the plan around it. */
function checkAsPlan(plan: object, context: PlanContext, otherFaults: Fault[], call: Call) {
  try {
    const sound = checkRequestedPlan(plan, context, call);
    if (otherFaults.length === 0) return sound;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "forbidden") throw new Refusal("forbidden", error.message.replaceAll("cards[0].", ""));
    if (error.faults.length === 0) throw error;
    const own = error.faults.map(({ path, message }) => ({
      path: path[0] === "cards" ? path.slice(2) : path,
      message: message.replace(' "card-1"', ""),
    }));
    throw badInput([...own, ...otherFaults]);
  }
  throw badInput(otherFaults);
}

function checkPrerequisite(id: string, store: Store): Fault[] {
  const earlier = store.cards.find(id);
  if (!earlier) return [{ path: ["after"], message: `No card has the id "${id}". A loose card's "after" takes ids.` }];
  const message = objectionToPrerequisite(earlier, null, store);
  return message ? [{ path: ["after"], message }] : [];
}
