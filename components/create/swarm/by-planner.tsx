import { Sparkles, Square } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { ActionButton } from "@/components/actions/perform";
import { LiveLine } from "@/components/board/live-line";
import { useConcerns } from "@/components/data/live-runs";
import { usePlanOutlook } from "@/components/data/places";
import { usePlanning, useStartPlanning } from "@/components/data/planning";
import { ConcernMark } from "@/components/live/concerns";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { useLeave } from "@/components/navigation/use-leave";
import { CardTime, isTimed } from "@/components/status/card-time";
import { StatusBadge } from "@/components/status/status";
import { describeBriefly } from "@/components/status/usage";
import { Button, SubmitButton } from "@/components/ui/button";
import { withModifier } from "@/components/ui/kbd";
import type { CardDetail } from "@/lib/contract/views";
import { Faults } from "../faults";
import { BLANK_PLAN, type GoalSetting, type GoalWay } from "./way";

export function useByPlanner({ goal, profile, place, isShown, onMade }: GoalSetting, onLeave: () => void): GoalWay {
  const board = useBoard().name;
  const start = useStartPlanning();
  const { card, draft } = usePlanning(start.data?.card.id).data ?? start.data ?? {};
  const busy = start.isPending || (card !== undefined && card.status !== "failed" && card.status !== "cancelled");
  const disabled = busy || !profile;
  // Whether the draft's cards get worktrees is settled when it starts.
  const workspace = place.choice.workspace === "scratch" ? "scratch" : undefined;
  const outlook = usePlanOutlook(
    isShown ? { plan: BLANK_PLAN, board, ...place.choice, workspace, brief: true } : undefined,
  );

  const draftId = draft?.id;
  const openDraft = useEffectEvent((id: string) => onMade({ id }));
  useEffect(() => {
    if (draftId) openDraft(draftId);
  }, [draftId]);

  return {
    busy,
    outlook,
    submit: () => disabled || start.mutate({ goal, profile, board, ...place.demand, workspace }),
    actions: <SubmitButton label="Write a draft" icon={Sparkles} shortcut={withModifier("↵")} disabled={disabled} />,
    fields: (
      <>
        {card && <PlannerAtWork card={card} board={board} busy={busy} onLeave={onLeave} />}
        <Faults error={start.error} />
      </>
    ),
  };
}

interface PlannerProps {
  card: CardDetail;
  board: string;
  busy: boolean;
  onLeave: () => void;
}

function PlannerAtWork({ card, board, busy, onLeave }: PlannerProps) {
  const leave = useLeave(onLeave);
  const concerns = useConcerns(card.swarmId, card.status === "running")[card.id];
  return (
    <section aria-label="The planner’s work" className="space-y-2 rounded-lg border bg-well p-3">
      <div className="flex items-center gap-2">
        <StatusBadge status={card.status} />
        <span className="mr-auto truncate font-medium">
          {busy ? `${card.profile} is planning` : "There is no draft"}
        </span>
        <span className="flex gap-2.5 text-sm text-soft">
          {concerns?.map((concern) => (
            <ConcernMark key={concern.kind} concern={concern} />
          ))}
          {card.attempts > 1 && <span>attempt {card.attempts}</span>}
          <span className="empty:hidden">{describeBriefly(card.usage)}</span>
          <span>{isTimed(card) && <CardTime card={card} />}</span>
        </span>
      </div>
      <LiveLine card={card} />
      <div className="flex flex-wrap items-center gap-2">
        <Button onClick={() => leave(routes.looseCard(board, card.id))}>Open its card</Button>
        {busy && (
          <>
            <ActionButton
              action={{ label: "Stop", icon: Square, verb: { name: "cancelCard", input: { id: card.id } } }}
            />
            <p className="text-faint text-sm">If you close this, the draft still appears in the sidebar.</p>
          </>
        )}
      </div>
    </section>
  );
}
