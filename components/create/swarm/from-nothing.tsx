import { usePlanOutlook } from "@/components/data/places";
import { useCreateSwarm } from "@/components/data/swarms";
import { useBoard } from "@/components/navigation/use-board";
import { SubmitButton } from "@/components/ui/button";
import { Field, Input, TextArea } from "@/components/ui/field";
import { withModifier } from "@/components/ui/kbd";
import { Faults } from "../faults";
import { PlaceField } from "../place";
import { BLANK_PLAN, type Setting, type Way } from "./way";

export function useFromNothing({ place, isShown, onMade }: Setting): Way {
  const board = useBoard().name;
  const create = useCreateSwarm();
  const outlook = usePlanOutlook(isShown ? { plan: BLANK_PLAN, board, ...place.choice, brief: true } : undefined);

  return {
    submit({ title, goal }) {
      if (create.isPending) return;
      const plan = { title, goal, ...BLANK_PLAN };
      create.mutate(
        { plan, board, ...place.demand, draft: true },
        { onSuccess: ({ id }) => onMade({ id, view: "plan" }) },
      );
    },
    actions: <SubmitButton label="Start planning" shortcut={withModifier("↵")} disabled={create.isPending} />,
    fields: (
      <>
        <Field label="Title">
          <Input name="title" required placeholder="What is the swarm for?" />
        </Field>
        <Field label="Shared goal" hint="Every card is told. You add the phases and the cards next.">
          <TextArea name="goal" rows={3} placeholder="Optional" />
        </Field>
        <PlaceField state={place} outlook={outlook} unsettled />
        <Faults error={create.error} />
      </>
    ),
  };
}
