import { useCreateBoard } from "@/components/data/boards";
import type { OverlayProps } from "@/components/navigation/overlays";
import { routes } from "@/components/navigation/routes";
import { useLeave } from "@/components/navigation/use-leave";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import type { Board } from "@/lib/board/board";
import { Faults } from "./faults";

export function NewBoardDialog({ onClose }: OverlayProps) {
  const leave = useLeave(onClose);
  const create = useCreateBoard();
  const onSuccess = (board: Board) => leave(routes.home(board.name));

  return (
    <Dialog
      title="New board"
      onClose={onClose}
      onSubmit={({ name = "", dir }) => create.mutate({ name, dir }, { onSuccess })}
      actions={<SubmitButton label="Create board" disabled={create.isPending} />}
    >
      <Field label="Name">
        <Input name="name" required />
      </Field>
      <Field label="Directory" hint="Optional. An absolute path, where cards work when their plan names no directory.">
        <Input name="dir" />
      </Field>
      <Faults error={create.error} />
    </Dialog>
  );
}
