import { GitPullRequestArrow, LoaderCircle } from "lucide-react";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import type { SwarmResult } from "@/lib/contract/views";
import { UPDATING, useUpdate } from "./use-update";

export function UpdateDialog({ swarm, onClose }: { swarm: SwarmResult; onClose: () => void }) {
  const { start, isPending } = useUpdate(swarm.id, onClose);
  return (
    <Dialog
      title="Update the swarm’s branch"
      onClose={onClose}
      onSubmit={({ from }) => start(from?.trim())}
      actions={<SubmitButton label="Update" icon={GitPullRequestArrow} disabled={isPending} />}
    >
      <p className="text-soft">
        Your new commits are merged into it, and the cards’ checks run on the result. A conflict or a failed check
        becomes a card. Your own branch stays as it is.
      </p>
      <Field label="Bring in">
        <Input name="from" defaultValue={swarm.git?.into ?? ""} spellCheck={false} autoCapitalize="off" />
      </Field>
      {isPending && (
        <p role="status" className="flex items-center gap-1.5 text-soft">
          <LoaderCircle className="text-accent motion-safe:animate-spin" />
          {UPDATING}
        </p>
      )}
    </Dialog>
  );
}
