import clsx from "clsx";
import Link from "next/link";
import type { Action } from "@/components/actions/action";
import { waking } from "@/components/actions/agent-actions";
import { cardActions } from "@/components/actions/card-actions";
import { ActionButton } from "@/components/actions/perform";
import { approval } from "@/components/actions/swarm-actions";
import { OwnersToDo, Unblock } from "@/components/actions/unblock";
import { useMay } from "@/components/data/me";
import { openCard } from "@/components/navigation/params";
import { routes } from "@/components/navigation/routes";
import { Held } from "@/components/pull-request/held";
import { HeldRehearsal } from "@/components/rehearsal/held";
import { SecondThoughtsAbout } from "@/components/review/second-thoughts";
import { blockOfNeed, NEED_LOOKS } from "@/components/status/needs";
import { Button } from "@/components/ui/button";
import { printable } from "@/components/ui/text";
import { TONES } from "@/components/ui/tone";
import { count, shorten } from "@/lib/board/words";
import type { Need } from "@/lib/contract/need";
import { topicOf } from "@/lib/contract/progress";
import { FlagNeed } from "./flag-need";
import { ReviewNeed } from "./review-need";

export function NeedRow({ need }: { need: Need }) {
  const { label, icon: Icon, tone } = NEED_LOOKS[topicOf(need)];
  const { swarm, holdsUp } = need;
  return (
    <li className="flex gap-3 p-3 md:p-4">
      <span className={clsx("grid size-8 shrink-0 place-items-center rounded-lg bg-current/10", TONES[tone])}>
        <Icon className="size-4" />
      </span>
      <div className="min-w-0 flex-1 space-y-2">
        <div>
          <h2 className="wrap-anywhere line-clamp-2 font-semibold">{need.title}</h2>
          <p className="wrap-anywhere text-faint text-sm">
            {label} in{" "}
            <Link
              href={swarm.loose ? routes.looseCards(swarm.board) : routes.swarm(swarm.id)}
              className="underline decoration-line-strong underline-offset-2 hover:text-ink"
            >
              {swarm.loose ? "Loose cards" : shorten(swarm.title, 48)}
            </Link>
            {holdsUp > 0 && ` · holds up ${count(holdsUp, "card")}`}
          </p>
        </div>
        <Remedy need={need} />
      </div>
    </li>
  );
}

function Remedy({ need }: { need: Need }) {
  const { cardId, text } = need;
  const may = useMay();
  const block = blockOfNeed(need);
  const details = cardId && (
    <Button variant="quiet" onClick={() => openCard(cardId)}>
      Details
    </Button>
  );
  if (need.kind === "review" && cardId) return <ReviewNeed cardId={cardId}>{details}</ReviewNeed>;
  if (need.kind === "flag" && cardId) return <FlagNeed cardId={cardId}>{details}</FlagNeed>;
  if (need.kind === "rehearsal") return <HeldRehearsal swarmId={need.swarm.id} />;
  if (need.kind === "pull_request") return <Held swarmId={need.swarm.id} reason={text} linked />;
  if (block) return <Unblock block={block}>{details}</Unblock>;

  const [next, other] = actionsFor(need);
  return (
    <>
      <p className="wrap-anywhere line-clamp-4 whitespace-pre-wrap text-soft">{printable(text)}</p>
      {next && !may(next.verb.name) ? (
        <OwnersToDo>{details}</OwnersToDo>
      ) : (
        <div className="flex flex-wrap gap-2 pt-0.5">
          {next && <ActionButton action={next} variant="primary" />}
          {other && <ActionButton action={other} />}
          {need.kind === "failure" && cardId && <SecondThoughtsAbout id={cardId} />}
          {details}
        </div>
      )}
    </>
  );
}

function actionsFor({ kind, cardId, phaseId, title }: Need): (Action | undefined)[] {
  if (phaseId) return [approval({ id: phaseId, name: title })];
  if (!cardId) return [waking(title)];
  const status = kind === "draft" ? "draft" : "failed";
  const { queue, retry, markDone } = cardActions({ id: cardId, status, waitingOn: null });
  return [queue ?? retry, markDone];
}
