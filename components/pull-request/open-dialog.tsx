import { GitPullRequestCreate, LoaderCircle } from "lucide-react";
import { useRef } from "react";
import { Faults } from "@/components/create/faults";
import { useOpenPullRequest } from "@/components/data/github";
import { useSwarm } from "@/components/data/swarms";
import { SubmitButton } from "@/components/ui/button";
import { Choice } from "@/components/ui/choices";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { MOST_ROUNDS } from "@/lib/board/github";
import { whyDraft } from "@/lib/contract/pull-request-words";

const NAME = { spellCheck: false, autoCapitalize: "off" };

export function OpenDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const { data: swarm } = useSwarm(id);
  const fields = useRef<HTMLDivElement>(null);
  const { mutate, error, isPending } = useOpenPullRequest(id, () => fields.current !== null);
  if (!swarm) return null;
  const doubt = whyDraft(swarm);
  return (
    <Dialog
      title="Open a pull request"
      keep={`pull request ${id}`}
      onClose={onClose}
      onSubmit={({ repo, base, draft }) =>
        isPending || mutate({ repo, base: base?.trim(), draft: draft ? true : undefined }, { onSuccess: onClose })
      }
      actions={<SubmitButton label="Push and open" icon={GitPullRequestCreate} disabled={isPending} />}
    >
      <p className="text-soft">
        The swarm’s branch is pushed to origin. Failed checks and reviews then go back to its cards, for up to{" "}
        {MOST_ROUNDS} rounds. Merging is left to you.
      </p>
      <div ref={fields} className="flex gap-3 max-sm:flex-col">
        <Field label="Repository">
          <Input name="repo" placeholder={swarm.pullRequest?.repo ?? "The one at origin"} {...NAME} />
        </Field>
        <Field label="Into">
          <Input name="base" placeholder={swarm.git?.into ?? "Its default branch"} {...NAME} />
        </Field>
      </div>
      <Choice
        key={doubt}
        type="checkbox"
        name="draft"
        label="As a draft"
        description={doubt ? `It will be one, because ${doubt}.` : "It cannot be merged until you mark it ready."}
        defaultChecked={doubt !== undefined}
        disabled={doubt !== undefined}
      />
      {isPending && (
        <p role="status" className="flex items-center gap-1.5 text-soft">
          <LoaderCircle className="text-accent motion-safe:animate-spin" />
          Pushing the branch, and writing to GitHub…
        </p>
      )}
      <Faults error={error} />
    </Dialog>
  );
}
