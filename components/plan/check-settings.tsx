import { useState } from "react";
import { Faults } from "@/components/create/faults";
import { useEdit, useSharedChecks } from "@/components/data/editing";
import { useSwarm } from "@/components/data/swarms";
import type { OverlayProps } from "@/components/navigation/overlays";
import { RehearsalResults } from "@/components/rehearsal/results";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, TextArea } from "@/components/ui/field";
import { splitGlobs } from "@/lib/board/globs";
import { holdsCards } from "@/lib/board/rehearsal";
import { count } from "@/lib/board/words";
import type { SwarmResult } from "@/lib/contract/views";
import { changesFrom } from "./changes";
import { EditedElsewhere, isOvertaken, SaveButton } from "./overtaken";

/** How a swarm's checkouts are prepared, and what its work is held to. */
export function CheckSettings({ id, onClose }: OverlayProps & { id: string }) {
  const { data: swarm } = useSwarm(id);
  return swarm && <CheckForm swarm={swarm} onClose={onClose} />;
}

function CheckForm({ swarm, onClose }: OverlayProps & { swarm: SwarmResult }) {
  const edit = useEdit(swarm.id, { quiet: true });
  const [first] = useState(swarm);
  const opened = fieldsOf(first);
  const overtaken = isOvertaken(first, swarm, edit);
  const shared = useSharedChecks(first);
  const inWorktrees = (first.workspace ?? "worktree") === "worktree";

  function save({ setup, check, copy, protect, holdout, ...others }: Record<string, string | undefined>) {
    const typed = shared.map(({ check: old }, at) => [old, others[`shared ${at}`] ?? ""] as const);
    const cardChecks = Object.fromEntries(typed.filter(([old, now]) => old.trim() !== now.trim()));
    const changed = changesFrom(opened, { setup, check, copy, protect, holdout });
    const lists = { copy: listIn(changed.copy), protect: listIn(changed.protect), holdout: listIn(changed.holdout) };
    const input = { id: swarm.id, seen: swarm.version, ...changed, ...lists, cardChecks };
    edit.mutate((api) => api.editSwarm(input), { onSuccess: onClose });
  }

  return (
    <Dialog
      wide
      title="Setup and checks"
      keep={`checks ${swarm.id}`}
      onClose={onClose}
      onSubmit={save}
      actions={<SaveButton overtaken={overtaken} saving={edit} />}
    >
      {overtaken && <EditedElsewhere noun="swarm" />}
      <p className="text-soft">{effectOn(first)}</p>
      {inWorktrees && (
        <Field label="Setup" hint="Prepares each new checkout, before its worker or its check.">
          <TextArea name="setup" code rows={2} placeholder="Such as npm ci" defaultValue={opened.setup} />
        </Field>
      )}
      <Field label="Check" hint="Every card must pass it, beside its own check.">
        <TextArea name="check" code rows={2} placeholder="A named check, or a command" defaultValue={opened.check} />
      </Field>
      {shared.map(({ check, cards }, at) => (
        <Field
          key={check}
          label={`Own check of ${count(cards, "card")}`}
          hint="A change goes to each that is not under way."
        >
          <TextArea name={`shared ${at}`} code rows={1} defaultValue={check} />
        </Field>
      ))}
      {inWorktrees && (
        <>
          <div className="flex gap-3 max-sm:flex-col">
            <Field label="Copy" hint="Untracked files that each checkout gets.">
              <Input name="copy" placeholder="Paths, with commas between" defaultValue={opened.copy} />
            </Field>
            <Field label="Hold out" hint="Untracked tests that only the check gets.">
              <Input name="holdout" placeholder="Paths, with commas between" defaultValue={opened.holdout} />
            </Field>
          </div>
          <Field label="Protect" hint="A worker that changes one of these files fails its attempt.">
            <Input name="protect" placeholder="Globs, with commas between" defaultValue={opened.protect} />
          </Field>
        </>
      )}
      <Faults error={edit.error} />
      <RehearsalResults results={first.rehearsal?.results ?? []} />
    </Dialog>
  );
}

function fieldsOf({ setup, check, copy, protect, holdout }: SwarmResult) {
  const textOf = (items: string[]) => items.join(", ") || undefined;
  return {
    ...{ setup: setup ?? undefined, check: check ?? undefined },
    ...{ copy: textOf(copy), protect: textOf(protect), holdout: textOf(holdout) },
  };
}

function listIn(text: string | undefined): string[] | undefined {
  return text === undefined ? undefined : splitGlobs(text);
}

function effectOn({ status, workspace, rehearsal }: SwarmResult): string {
  if (holdsCards(rehearsal)) return "A new setup or check is rehearsed at once, and the cards start if it passes.";
  if (status !== "draft") return "A change applies from each card’s next run.";
  return workspace === null
    ? "These apply to every card of the swarm. All but the check make it work in git worktrees."
    : "These apply to every card of the swarm.";
}
