import clsx from "clsx";
import { Lock } from "lucide-react";
import Link from "next/link";
import { AnswerBox } from "@/components/actions/answer-box";
import { cardActions } from "@/components/actions/card-actions";
import { ActionButton } from "@/components/actions/perform";
import { approval } from "@/components/actions/swarm-actions";
import { openCard } from "@/components/navigation/params";
import { routes } from "@/components/navigation/routes";
import { LOOKS, type Look } from "@/components/status/looks";
import { Button } from "@/components/ui/button";
import { Prose } from "@/components/ui/prose";
import { printable } from "@/components/ui/text";
import { TONES } from "@/components/ui/tone";
import { count } from "@/lib/board/words";
import type { Need } from "@/lib/contract/views";

const KINDS: Record<Need["kind"], Look> = {
  gate: { label: "Approval", icon: Lock, tone: "amber" },
  question: { ...LOOKS.blocked, label: "Question" },
  failure: { ...LOOKS.failed, label: "Failure" },
  draft: LOOKS.draft,
};

const STATUSES = { question: "blocked", failure: "failed", draft: "draft" } as const;

export function NeedRow({ need }: { need: Need }) {
  const { label, icon: Icon, tone } = KINDS[need.kind];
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
              {swarm.loose ? "Loose cards" : swarm.title}
            </Link>
            {holdsUp > 0 && ` · holds up ${count(holdsUp, "card")}`}
          </p>
        </div>
        {need.kind === "question" ? (
          <Prose>{need.text}</Prose>
        ) : (
          <p className="wrap-anywhere line-clamp-4 whitespace-pre-wrap text-soft">{printable(need.text)}</p>
        )}
        <div className="flex flex-wrap gap-2 pt-0.5">
          <Remedy need={need} />
        </div>
      </div>
    </li>
  );
}

function Remedy({ need: { kind, cardId, phaseId, title } }: { need: Need }) {
  if (kind === "gate" || cardId === null)
    return phaseId && <ActionButton action={approval({ id: phaseId, name: title })} variant="primary" />;

  const { queue, retry, markDone } = cardActions({ id: cardId, title, status: STATUSES[kind] });
  const next = queue ?? retry;
  return (
    <>
      {kind === "question" && <AnswerBox cardId={cardId} />}
      {next && <ActionButton action={next} variant={kind === "question" ? "plain" : "primary"} />}
      {markDone && <ActionButton action={markDone} />}
      <Button variant="quiet" onClick={() => openCard(cardId)}>
        Details
      </Button>
    </>
  );
}
