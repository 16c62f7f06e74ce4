import { ArrowLeft, ArrowRight, Trash2 } from "lucide-react";
import { useState } from "react";
import { offerRestore } from "@/components/actions/trash";
import { useEdit } from "@/components/data/editing";
import { IconButton } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Form, Kept } from "@/components/ui/form";
import type { PhaseView, SwarmResult } from "@/lib/contract/views";
import { changesFrom } from "./changes";
import { EditedElsewhere, isOvertaken, SaveButton } from "./overtaken";

export interface PhasePlace {
  swarm: SwarmResult;
  phase: PhaseView;
  position: number;
}

export function PhaseForm({ swarm, phase, position, close }: PhasePlace & { close: () => void }) {
  const edit = useEdit(swarm.id);
  const { id } = phase;
  const [first] = useState(phase);
  const opened = settingsOf(first);
  const overtaken = isOvertaken(first, phase, edit);

  /** A move saves what was typed too. */
  function save(form: FormData) {
    const numberIn = (key: string) => Number(form.get(key)) || undefined;
    const changes = changesFrom(opened, {
      name: String(form.get("name")),
      workers: numberIn("workers"),
      need: numberIn("need"),
      approve: form.has("approve"),
      barrier: !form.has("early"),
      onFailure: form.has("continue") ? ("continue" as const) : ("stop" as const),
    });
    const move = form.has("position") && { position: Number(form.get("position")) };
    edit.mutate((api) => api.editPhase({ id, seen: phase.version, ...changes, ...move }), { onSuccess: close });
  }

  const remove = () =>
    edit.mutate(async (api) => {
      await api.deletePhase({ id });
      offerRestore(`Deleted ${phase.name}.`, id);
    });

  return (
    <Form className="space-y-3" keep={`phase ${id}`} onSend={save}>
      <Kept />
      {overtaken && <EditedElsewhere noun="phase" />}
      <Field label="Name">
        <Input name="name" required defaultValue={opened.name} />
      </Field>
      <div className="flex gap-3">
        <Field label="Workers">
          <Input name="workers" type="number" min={1} placeholder="No limit" defaultValue={opened.workers} />
        </Field>
        <Field label="Done cards needed">
          <Input name="need" type="number" min={1} placeholder="All" defaultValue={opened.need} />
        </Field>
      </div>
      <Tick name="approve" label="A person opens it" on={opened.approve} />
      <Tick name="early" label="Open it with the phase before" on={!opened.barrier} />
      <Tick name="continue" label="Go on past cards that fail" on={opened.onFailure === "continue"} />
      <div className="flex gap-1 border-t pt-3">
        {/* Enter presses a form's first submit button, so Save comes first and is only drawn last. */}
        <span className="order-last">
          <SaveButton overtaken={overtaken} saving={edit} />
        </span>
        <IconButton
          label="Move earlier"
          icon={ArrowLeft}
          disabled={position === 0 || overtaken}
          type="submit"
          name="position"
          value={position - 1}
        />
        <IconButton
          label="Move later"
          icon={ArrowRight}
          disabled={position === swarm.phases.length - 1 || overtaken}
          type="submit"
          name="position"
          value={position + 1}
        />
        <IconButton label="Delete phase" icon={Trash2} className="mr-auto" onClick={remove} />
      </div>
    </Form>
  );
}

function Tick({ name, label, on }: { name: string; label: string; on: boolean }) {
  return (
    <label className="flex items-center gap-2">
      <input type="checkbox" name={name} defaultChecked={on} className="size-3.5 accent-accent-solid" />
      {label}
    </label>
  );
}

function settingsOf({ name, workers, need, gate, barrier, onFailure }: PhaseView) {
  return { name, workers: workers ?? undefined, need: need ?? undefined, approve: gate !== null, barrier, onFailure };
}
