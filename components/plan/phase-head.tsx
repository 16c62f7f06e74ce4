import { ArrowLeft, ArrowRight, Lock, SlidersHorizontal, Trash2 } from "lucide-react";
import { useEdit } from "@/components/data/editing";
import { ModeGlyph } from "@/components/swarm/mode-glyph";
import { Button, IconButton } from "@/components/ui/button";
import { Chip } from "@/components/ui/chip";
import { Field, Input } from "@/components/ui/field";
import { Popover } from "@/components/ui/popover";
import { count } from "@/lib/board/words";
import type { InputOf } from "@/lib/contract";
import type { PhaseView, SwarmResult } from "@/lib/contract/views";

interface PhaseHeadProps {
  swarm: SwarmResult;
  phase: PhaseView;
  position: number;
  size: number;
  editable: boolean;
}

export function PhaseHead({ swarm, phase, position, size, editable }: PhaseHeadProps) {
  const edit = useEdit(swarm.id);
  const { id, name, mode, workers, need, gate, barrier, onFailure } = phase;
  const other = mode === "parallel" ? "sequential" : "parallel";
  const terms = [
    workers && count(workers, "worker"),
    need && `needs ${need}`,
    !barrier && "opens early",
    onFailure === "continue" && "goes past failures",
  ];

  return (
    <header className="space-y-1 px-2 pt-2 pb-1.5">
      <div className="flex items-center gap-1.5 pl-1">
        <h2 className="truncate font-medium">{name}</h2>
        <span className="mr-auto text-faint text-sm">{size.toLocaleString("en")}</span>
        <Button
          variant="quiet"
          disabled={!editable}
          title={editable ? `Make it ${other}` : undefined}
          onClick={() => edit.mutate((api) => api.editPhase({ id, mode: other }))}
        >
          <ModeGlyph mode={mode} />
          {mode === "parallel" ? "Parallel" : "Sequential"}
        </Button>
        {editable && (
          <Popover
            label={`Settings of ${name}`}
            trigger={<IconButton label={`Settings of ${name}`} icon={SlidersHorizontal} />}
          >
            {(close) => <PhaseForm swarm={swarm} phase={phase} position={position} close={close} />}
          </Popover>
        )}
      </div>
      <div className="flex flex-wrap gap-1 pl-1 empty:hidden">
        {gate && <Chip icon={Lock}>{gate === "closed" ? "Needs approval" : "Approved"}</Chip>}
        {terms.map((term) => term && <Chip key={term}>{term}</Chip>)}
      </div>
    </header>
  );
}

function PhaseForm({
  swarm,
  phase,
  position,
  close,
}: Pick<PhaseHeadProps, "swarm" | "phase" | "position"> & { close: () => void }) {
  const edit = useEdit(swarm.id);
  const { id } = phase;
  const send = (changes: Omit<InputOf<"editPhase">, "id">) =>
    edit.mutate((api) => api.editPhase({ id, ...changes }), { onSuccess: close });

  function save(form: FormData) {
    const numberIn = (key: string) => Number(form.get(key)) || undefined;
    send({
      name: String(form.get("name")),
      workers: numberIn("workers"),
      need: numberIn("need"),
      approve: form.has("approve"),
      barrier: !form.has("early"),
      onFailure: form.has("continue") ? "continue" : "stop",
      unset: ["workers", "need"],
    });
  }

  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        save(new FormData(event.currentTarget));
      }}
    >
      <Field label="Name">
        <Input name="name" required defaultValue={phase.name} />
      </Field>
      <div className="flex gap-3">
        <Field label="Workers">
          <Input name="workers" type="number" min={1} placeholder="No limit" defaultValue={phase.workers ?? ""} />
        </Field>
        <Field label="Done cards needed">
          <Input name="need" type="number" min={1} placeholder="All" defaultValue={phase.need ?? ""} />
        </Field>
      </div>
      <Tick name="approve" label="A person opens it" on={phase.gate !== null} />
      <Tick name="early" label="Open it with the phase before" on={!phase.barrier} />
      <Tick name="continue" label="Go on past cards that fail" on={phase.onFailure === "continue"} />
      <div className="flex gap-1 border-t pt-3">
        <IconButton
          label="Move earlier"
          icon={ArrowLeft}
          disabled={position === 0}
          onClick={() => send({ position: position - 1 })}
        />
        <IconButton
          label="Move later"
          icon={ArrowRight}
          disabled={position === swarm.phases.length - 1}
          onClick={() => send({ position: position + 1 })}
        />
        <IconButton label="Delete phase" icon={Trash2} onClick={() => edit.mutate((api) => api.deletePhase({ id }))} />
        <Button type="submit" variant="primary" className="ml-auto">
          Save
        </Button>
      </div>
    </form>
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
