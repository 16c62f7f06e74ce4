import { useCreateSwarm } from "@/components/data/swarms";
import { SubmitButton } from "@/components/ui/button";
import { Field, Input, TextArea } from "@/components/ui/field";
import { withModifier } from "@/components/ui/kbd";
import { Faults } from "../faults";
import { DirectoryField, useBoardSettings } from "./fields";
import type { OnMade, Way } from "./way";

export function useFromNothing(onMade: OnMade): Way {
  const board = useBoardSettings().name;
  const create = useCreateSwarm();

  return {
    submit({ title, goal, cwd }) {
      if (create.isPending) return;
      const plan = { title, goal, phases: [{ name: "Phase 1" }] };
      create.mutate({ plan, board, cwd, draft: true }, { onSuccess: ({ id }) => onMade({ id, view: "plan" }) });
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
        <DirectoryField />
        <Faults error={create.error} />
      </>
    ),
  };
}
