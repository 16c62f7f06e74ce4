import clsx from "clsx";
import { CircleCheck } from "lucide-react";
import { Fragment, useMemo, useState } from "react";
import { usePastEvents } from "@/components/data/events";
import { Unloaded } from "@/components/navigation/page";
import { openCard } from "@/components/navigation/params";
import { withoutSmallNews } from "@/components/pull-request/news";
import { Button } from "@/components/ui/button";
import { Radios } from "@/components/ui/choices";
import { EmptyState } from "@/components/ui/empty-state";
import { TONES } from "@/components/ui/tone";
import type { Event } from "@/lib/board/event";
import { shorten } from "@/lib/board/words";
import { fullTitleOf } from "@/lib/contract/fan-out";
import type { CardView, PhaseView, SwarmResult } from "@/lib/contract/views";
import { eventTextOf, isTrouble, TOLD_TYPES, TROUBLE_TYPES } from "./event-text";

const SCOPES = [
  { value: false, label: "Everything" },
  { value: true, label: "Only trouble" },
];

const dayOf = ({ at }: Event) => new Date(at).toLocaleDateString(undefined, { dateStyle: "full" });

/** What has happened in a swarm, newest first, and who caused it. */
export function Activity({ swarm, phase }: { swarm: SwarmResult; phase?: PhaseView }) {
  const [troubleOnly, setTroubleOnly] = useState(false);
  const { data, error, hasNextPage, fetchNextPage } = usePastEvents(swarm.id, troubleOnly ? TROUBLE_TYPES : TOLD_TYPES);
  const cards = useMemo(() => new Map(swarm.cards.map((card) => [card.id, card])), [swarm.cards]);
  const cardOf = ({ cardId }: Event) => cards.get(cardId ?? "");
  const events = (data && withoutSmallNews(data))
    ?.filter((event) => !troubleOnly || isTrouble(event))
    .filter((event) => !phase || event.data.phaseId === phase.id || cardOf(event)?.phase === phase.name);

  return (
    <div className="mx-auto flex w-full max-w-3xl flex-1 flex-col px-3 py-3 md:px-4">
      <Radios legend="Show" name="events" options={SCOPES} chosen={troubleOnly} onChoose={setTroubleOnly} />
      {!events && <Unloaded what="the activity" error={error} />}
      {events?.length === 0 && troubleOnly && !hasNextPage && (
        <EmptyState
          icon={CircleCheck}
          title="No trouble"
          text="Nothing has failed, stalled, or been flagged or sent back."
        />
      )}
      <ol aria-label="Activity">
        {events?.map((event, index) => (
          <Fragment key={event.id}>
            {(index === 0 || dayOf(event) !== dayOf(events[index - 1] ?? event)) && (
              <li className="mt-4 mb-1 border-b pb-1.5 font-medium text-faint text-sm">{dayOf(event)}</li>
            )}
            <Entry event={event} card={cardOf(event)} />
          </Fragment>
        ))}
      </ol>
      {hasNextPage && (
        <Button className="mt-3 self-center" onClick={() => fetchNextPage()}>
          Show earlier
        </Button>
      )}
    </div>
  );
}

function Entry({ event, card }: { event: Event; card?: CardView }) {
  const { type, at, actor, data } = event;
  const eventText = eventTextOf(event);
  if (!eventText) return null;
  const detail = data.error ?? data.reason ?? data.question;
  const byWhom = actor.role !== "dispatcher" && actor.role !== "run" && actor.name;
  const subject = type.startsWith("phase.") ? `The phase “${data.name}”` : String(data.key ?? "The swarm");
  return (
    <li className="flex gap-2.5 py-1.5">
      <eventText.icon className={clsx("mt-0.5 shrink-0", TONES[eventText.tone])} />
      <div className="wrap-anywhere min-w-0 flex-1 text-soft">
        {card ? (
          <button
            type="button"
            className="text-left font-medium text-ink hover:underline"
            onClick={() => openCard(card.id)}
          >
            {shorten(fullTitleOf(card), 80)}
          </button>
        ) : (
          <span className="font-medium text-ink">{subject}</span>
        )}{" "}
        {eventText.words}
        {byWhom && <span className="text-faint"> · {actor.role === "github" ? "GitHub" : shorten(byWhom, 40)}</span>}
        {typeof detail === "string" && <p className="line-clamp-2 text-faint text-sm">{detail}</p>}
      </div>
      <time dateTime={new Date(at).toISOString()} className="shrink-0 pt-px text-faint text-sm">
        {new Date(at).toLocaleTimeString()}
      </time>
    </li>
  );
}
