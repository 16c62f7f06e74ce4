import { useState } from "react";
import { Faults } from "@/components/create/faults";
import { useChangeBoard } from "@/components/data/boards";
import { useProfileList } from "@/components/data/profiles";
import type { OverlayProps } from "@/components/navigation/overlays";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Options, Select } from "@/components/ui/field";
import type { Board } from "@/lib/board/board";

export function BoardDialog({ board, onClose }: OverlayProps & { board: Board }) {
  const change = useChangeBoard();
  // Only what was touched is sent, so that a change made meanwhile to the other is not undone.
  const [dir, setDir] = useState<string>();
  const [profile, setProfile] = useState<string>();
  const profiles = useProfileList({ board: board.name }).data?.profiles.map(({ name }) => name) ?? [];
  const names = [...new Set([...profiles, board.profile])].filter((name) => name !== null);
  return (
    <Dialog
      title={`Edit ${board.name}`}
      onClose={onClose}
      onSubmit={() => change.mutate({ name: board.name, dir: dir?.trim(), profile }, { onSuccess: onClose })}
      actions={<SubmitButton label="Save board" disabled={change.isPending} />}
    >
      <Field label="Directory" hint="An absolute path, where cards work when their plan names no directory.">
        <Input placeholder="None" value={dir ?? board.dir ?? ""} onText={setDir} />
      </Field>
      <Field
        label="Usual profile"
        hint="For cards that name no profile and no command. A project file’s profile outranks it."
      >
        <Select value={profile ?? board.profile ?? ""} onText={setProfile}>
          <option value="">None</option>
          <Options names={names} />
        </Select>
      </Field>
      <Faults error={change.error} />
    </Dialog>
  );
}
