import { Sparkles, Square } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { ActionButton } from "@/components/actions/perform";
import { LiveLine } from "@/components/board/live-line";
import { usePlanning, useStartPlanning } from "@/components/data/planning";
import { routes } from "@/components/navigation/routes";
import { useLeave } from "@/components/navigation/use-leave";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { StatusBadge } from "@/components/status/status";
import { Button, SubmitButton } from "@/components/ui/button";
import { Field, Options, Select, TextArea } from "@/components/ui/field";
import { withModifier } from "@/components/ui/kbd";
import { Elapsed } from "@/components/ui/time";
import { useDraft } from "@/components/ui/use-draft";
import { isAgent } from "@/lib/board/profile";
import type { CardDetail } from "@/lib/contract/views";
import { Faults } from "../faults";
import { DirectoryField, NoAgent, useBoardSettings } from "./fields";
import type { OnMade, Way } from "./way";

export function useFromGoal(onMade: OnMade, onLeave: () => void): Way {
  const board = useBoardSettings();
  const agents = (useProfilesHere().data ?? []).filter(isAgent).flatMap(({ name }) => name ?? []);
  const typed = useDraft("new swarm goal");
  const start = useStartPlanning();
  const { card, draft } = usePlanning(start.data?.card.id).data ?? start.data ?? {};
  const busy = start.isPending || (card !== undefined && card.status !== "failed" && card.status !== "cancelled");
  const disabled = busy || agents.length === 0;
  const planner = agents.find((name) => name === "planner") ?? agents.find((name) => name === board.profile);

  const draftId = draft?.id;
  const openDraft = useEffectEvent((id: string) => {
    typed.setText("");
    onMade({ id });
  });
  useEffect(() => {
    if (draftId) openDraft(draftId);
  }, [draftId]);

  return {
    submit: ({ goal = "", profile, cwd }) => disabled || start.mutate({ goal, profile, cwd, board: board.name }),
    actions: <SubmitButton label="Write a draft" icon={Sparkles} shortcut={withModifier("↵")} disabled={disabled} />,
    fields: (
      <>
        <p className="text-soft">
          A planner lays your goal out as phases and cards. Nothing runs until you start the draft.
        </p>
        {agents.length === 0 && <NoAgent need="The planner is one." onLeave={onLeave} />}
        <Field label="Goal">
          <TextArea
            name="goal"
            value={typed.text}
            onText={typed.setText}
            rows={4}
            required
            readOnly={busy}
            placeholder="Add CSV export to the reports page"
          />
        </Field>
        <div className={busy || agents.length === 0 ? "hidden" : "space-y-3.5"}>
          <Field label="Planner">
            <Select key={planner} name="profile" defaultValue={planner}>
              <Options names={agents} />
            </Select>
          </Field>
          <DirectoryField />
        </div>
        {card && <PlannerAtWork card={card} board={board.name} busy={busy} onLeave={onLeave} />}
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
  return (
    <section aria-label="The planner’s work" className="space-y-2 rounded-lg border bg-well p-3">
      <div className="flex items-center gap-2">
        <StatusBadge status={card.status} />
        <span className="mr-auto truncate font-medium">
          {busy ? `${card.profile} is planning` : "There is no draft"}
        </span>
        <span className="text-sm text-soft">
          {card.startedAt !== null && <Elapsed from={card.startedAt} to={card.endedAt} />}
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
