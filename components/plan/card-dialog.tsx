import { Trash2 } from "lucide-react";
import prettyMs from "pretty-ms";
import { useRef, useState } from "react";
import { offerRestore } from "@/components/actions/trash";
import { Faults } from "@/components/create/faults";
import { useCard } from "@/components/data/cards";
import { useCardAsOpened, useEdit } from "@/components/data/editing";
import { useSwarm } from "@/components/data/swarms";
import { FanOutFields, withFanOut } from "@/components/fan-out/fields";
import { openCard, setParam, useParam } from "@/components/navigation/params";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Options, Select, TextArea } from "@/components/ui/field";
import { splitGlobs } from "@/lib/board/globs";
import type { PlannedCard } from "@/lib/board/plan";
import { shorten } from "@/lib/board/words";
import type { InputOf } from "@/lib/contract";
import type { CardDetail } from "@/lib/contract/views";
import { isMovable } from "./moves";
import { EditedElsewhere, isOvertaken, SaveButton } from "./overtaken";

const FIELDS = [
  "title",
  "prompt",
  "profile",
  "run",
  "estimate",
  "check",
  "review",
  "owns",
  "protect",
  "attempts",
  "each",
  "bestOf",
] as const;

const closePanel = () => setParam("card", null);

export function CardDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const [{ data: card }, opened] = [useCard(id), useCardAsOpened(id)];
  return card && opened ? <CardForm card={card} opened={opened} onClose={onClose} /> : null;
}

function CardForm({ card, opened, onClose }: { card: CardDetail; opened: CardDetail; onClose: () => void }) {
  const { id, swarmId } = card;
  const planned: PlannedCard = opened.planned;
  const edit = useEdit(swarmId, { quiet: true });
  const { data: known = [], usual } = useProfilesHere(swarmId);
  const profiles = known.flatMap(({ name }) => name ?? []);
  const [profile, setProfile] = useState(
    opened.profile ?? (opened.run === null ? (usual ?? profiles[0]) : undefined) ?? "",
  );
  const overtaken = isOvertaken(opened, card, edit);
  const inPanel = useParam("card") === id;
  const { loose, workspace } = useSwarm(swarmId).data ?? {};
  const inWorktrees = (workspace ?? "worktree") === "worktree";
  const [changed, setChanged] = useState(false);
  const goesOn = useRef(false);

  function leave(toPanel: boolean) {
    onClose();
    if (toPanel) openCard(id);
  }

  /** What was typed is saved on the way. */
  function goToPanel(form: HTMLFormElement | null) {
    if (!changed) return leave(true);
    goesOn.current = true;
    form?.requestSubmit();
    goesOn.current = false;
  }

  function save({ owns, protect, ...fields }: Record<string, string | undefined>) {
    const changes = { ...withFanOut(fields), owns: owns && splitGlobs(owns), protect: protect && splitGlobs(protect) };
    // The server reads numbers and durations from text, as it does in a plan.
    const input = {
      ...changes,
      id,
      seen: card.version,
      unset: FIELDS.filter((key) => key !== "owns" || planned.owns?.length !== 0),
    } as InputOf<"editCard">;
    const toPanel = goesOn.current;
    edit.mutate((api) => api.editCard(input), { onSuccess: () => leave(toPanel) });
  }

  return (
    <Dialog
      wide
      title={`Edit “${shorten(opened.title, 60)}”`}
      keep={`card ${id}`}
      onClose={onClose}
      onSubmit={save}
      onChange={() => setChanged(true)}
      actions={
        <>
          {isMovable(card) && !loose && <DeleteCard card={card} onDeleted={inPanel ? closePanel : onClose} />}
          {!inPanel && (
            <Button disabled={changed && overtaken} onClick={({ currentTarget }) => goToPanel(currentTarget.form)}>
              {changed ? "Save and open" : "Open the card"}
            </Button>
          )}
          <SaveButton overtaken={overtaken} saving={edit} />
        </>
      }
    >
      {overtaken && <EditedElsewhere noun="card" />}
      <Field label="Prompt">
        <TextArea name="prompt" rows={4} defaultValue={planned.prompt} />
      </Field>
      <div className="flex gap-3 max-sm:flex-col">
        <Field label="Title">
          <Input name="title" placeholder="The prompt's first line" defaultValue={planned.title} />
        </Field>
        <Field label="Done by">
          <Select name="profile" value={profile} onText={setProfile}>
            <Options names={[...new Set([...profiles, ...(opened.profile ? [opened.profile] : [])])]} />
            <option value="">A shell command</option>
          </Select>
        </Field>
      </div>
      {profile === "" && (
        <Field label="Command">
          <TextArea name="run" code rows={2} defaultValue={planned.run} />
        </Field>
      )}
      {card.parentId === null && (
        <FanOutFields planned={planned} loose={loose === true} fixed={card.children.length > 0} />
      )}
      <div className="flex gap-3 max-sm:flex-col">
        <Field label="Check">
          <Input name="check" placeholder="A named check, or a command" defaultValue={planned.check} />
        </Field>
        <Field label="Reviewed by">
          <Select name="review" defaultValue={String(opened.review ?? false)}>
            <option value="false">Nobody</option>
            <option value="true">A person</option>
            <Options names={profiles} />
          </Select>
        </Field>
      </div>
      <div className="flex gap-3 max-sm:flex-col">
        <Field label="Owns">
          <Input name="owns" placeholder="Globs, with commas between" defaultValue={planned.owns?.join(", ")} />
        </Field>
        {inWorktrees && (
          <Field label="Protect">
            <Input
              name="protect"
              placeholder="Globs that it may not change"
              defaultValue={planned.protect?.join(", ")}
            />
          </Field>
        )}
      </div>
      <div className="flex gap-3">
        <Field label="Estimate">
          <Input
            name="estimate"
            placeholder="Such as 5m"
            defaultValue={planned.estimate && prettyMs(planned.estimate * 1000)}
          />
        </Field>
        <Field label="Attempts">
          <Input name="attempts" type="number" min={1} placeholder="Its profile's" defaultValue={planned.attempts} />
        </Field>
      </div>
      <Faults error={edit.error} />
    </Dialog>
  );
}

function DeleteCard({ card, onDeleted }: { card: CardDetail; onDeleted: () => void }) {
  const { id, swarmId } = card;
  const edit = useEdit(swarmId);

  const remove = () =>
    edit.mutate(async (api) => {
      await api.deleteCard({ id });
      onDeleted();
      offerRestore(`Deleted “${shorten(card.title, 60)}”.`, id);
    });

  return (
    <Button variant="danger" icon={Trash2} onClick={remove}>
      Delete
    </Button>
  );
}
