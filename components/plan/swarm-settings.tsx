import { useState } from "react";
import { Faults } from "@/components/create/faults";
import { useEdit } from "@/components/data/editing";
import { useKnownDirectories } from "@/components/data/places";
import type { OverlayProps } from "@/components/navigation/overlays";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Options, Select, TextArea } from "@/components/ui/field";
import type { SwarmResult } from "@/lib/contract/views";
import { changesFrom } from "./changes";
import { EditedElsewhere, isOvertaken, SaveButton } from "./overtaken";

export function SwarmSettings({ swarm, onClose }: OverlayProps & { swarm: SwarmResult }) {
  const edit = useEdit(swarm.id, { quiet: true });
  const [first] = useState(swarm);
  const profiles = useProfilesHere(swarm.id).data?.flatMap(({ name }) => name ?? []) ?? [];
  const isDraft = first.status === "draft";
  const known = useKnownDirectories(isDraft).data ?? [];
  const opened = {
    title: first.title,
    goal: first.goal ?? undefined,
    dir: (isDraft && first.workspace !== "scratch" && first.dir) || undefined,
    profile: first.profile ?? undefined,
    workers: first.workers.own ?? undefined,
  };
  const overtaken = isOvertaken(first, swarm, edit);

  function save({ title = opened.title, goal, dir, profile, workers }: Record<string, string | undefined>) {
    const changes = changesFrom(opened, { title, goal, dir, profile, workers: Number(workers) || undefined });
    edit.mutate((api) => api.editSwarm({ id: swarm.id, seen: swarm.version, ...changes }), { onSuccess: onClose });
  }

  return (
    <Dialog
      title="Edit the swarm"
      onClose={onClose}
      onSubmit={save}
      actions={<SaveButton overtaken={overtaken} saving={edit} />}
    >
      {overtaken && <EditedElsewhere noun="swarm" />}
      <Field label="Title">
        <Input name="title" required defaultValue={opened.title} />
      </Field>
      <Field label="Goal" hint="Every card that starts from now on is told.">
        <TextArea name="goal" rows={4} defaultValue={opened.goal} />
      </Field>
      {isDraft && (
        <Field label="Directory" hint="Its whole path. Without one, each card starts in an empty folder.">
          <Input name="dir" list="known-directories" spellCheck={false} defaultValue={opened.dir} />
          <datalist id="known-directories">
            {known.map(({ dir }) => (
              <option key={dir} value={dir} />
            ))}
          </datalist>
        </Field>
      )}
      <Field label="Done by" hint="It does every card that names nobody else and has yet to run.">
        <Select name="profile" defaultValue={opened.profile ?? ""}>
          <option value="">Nobody</option>
          <Options names={[...new Set([...(opened.profile ? [opened.profile] : []), ...profiles])]} />
        </Select>
      </Field>
      <Field label="Workers" hint="The most of its cards that run at once. The server's limit still applies.">
        <Input name="workers" type="number" min={1} placeholder="No limit of its own" defaultValue={opened.workers} />
      </Field>
      <Faults error={edit.error} />
    </Dialog>
  );
}
