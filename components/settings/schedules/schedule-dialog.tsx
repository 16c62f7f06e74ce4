import { useState } from "react";
import { Faults } from "@/components/create/faults";
import { api } from "@/components/data/api";
import { useChange, usePlans, useSchedules } from "@/components/data/settings";
import type { OverlayProps } from "@/components/navigation/overlays";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Options, Select } from "@/components/ui/field";
import { MISSED_RULES, OVERLAP_RULES } from "@/lib/board/schedule";
import type { InputOf } from "@/lib/contract";
import type { ScheduleView } from "@/lib/contract/schedules";
import { InputFields, inputsAmong } from "../plans/input-fields";
import { scheduleChanges } from "./schedule-changes";
import { TimingFields } from "./timing-fields";

/** Without a schedule, it makes one. */
export function ScheduleDialog({ onClose, ...props }: OverlayProps & { schedule?: ScheduleView }) {
  const [schedule] = useState(props.schedule);
  const save = useChange((typed: InputOf<"saveSchedule">) =>
    schedule ? api.editSchedule(scheduleChanges(schedule, typed)) : api.saveSchedule(typed),
  );
  const plans = usePlans().data ?? [];
  const [name, setName] = useState(schedule?.name ?? "");
  const [chosen, choose] = useState(schedule?.plan);
  const plan = plans.find((saved) => saved.name === chosen) ?? plans[0];
  const taken = useSchedules().data?.some((other) => other.name === name.trim()) && !schedule && !save.isPending;

  function submit({ cron = "", timeZone = "", ...fields }: Record<string, string | undefined>) {
    if (!plan || save.isPending) return;
    const overlap = OVERLAP_RULES.find((rule) => rule === fields.overlap);
    const missed = MISSED_RULES.find((rule) => rule === fields.missed);
    const timing = { cron: cron.trim(), timeZone: timeZone.trim(), overlap, missed };
    save.mutate({ name: name.trim(), plan: plan.name, inputs: inputsAmong(fields), ...timing }, { onSuccess: onClose });
  }

  return (
    <Dialog
      wide
      title={schedule ? `Edit ${schedule.name}` : "New schedule"}
      onClose={onClose}
      onSubmit={submit}
      actions={<SubmitButton label={taken ? "Replace the schedule" : "Save schedule"} disabled={save.isPending} />}
    >
      <div className="flex gap-3">
        {!schedule && (
          <Field label="Name" hint={taken ? "A schedule has this name, and will be replaced." : undefined}>
            <Input required value={name} onText={setName} />
          </Field>
        )}
        <Field label="Plan">
          <Select value={plan?.name} onText={choose}>
            <Options names={plans.map((saved) => saved.name)} />
          </Select>
        </Field>
      </div>
      <div className="grid gap-3 empty:hidden sm:grid-cols-2">
        {plan && <InputFields key={plan.name} inputs={plan.inputs} values={schedule?.inputs} />}
      </div>
      <TimingFields schedule={schedule} />
      <div className="flex gap-3 max-sm:flex-col">
        <Field label="If its last swarm is still going">
          <Select name="overlap" defaultValue={schedule?.overlap}>
            <option value="skip">Skip this time</option>
            <option value="allow">Start another</option>
          </Select>
        </Field>
        <Field label="If times passed while Muster was down">
          <Select name="missed" defaultValue={schedule?.missed}>
            <option value="run">Start once, for them all</option>
            <option value="skip">Skip them</option>
          </Select>
        </Field>
      </div>
      <Faults error={save.error} />
    </Dialog>
  );
}
