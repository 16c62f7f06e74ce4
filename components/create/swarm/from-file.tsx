import { lazy, Suspense, useState } from "react";
import { offerRestore } from "@/components/actions/trash";
import {
  type ChosenFile,
  type ImportChoices,
  useImportPlan,
  useImportPreview,
  useImportTable,
} from "@/components/data/imports";
import { usePlanOutlook } from "@/components/data/places";
import { useBoard } from "@/components/navigation/use-board";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { SubmitButton } from "@/components/ui/button";
import { Choice } from "@/components/ui/choices";
import { Field, Input, Options, Select } from "@/components/ui/field";
import type { Plan } from "@/lib/board/plan";
import { count } from "@/lib/board/words";
import type { OutputOf } from "@/lib/contract";
import { Faults } from "../faults";
import { FilePicker } from "../import/file-picker";
import { Findings } from "../import/findings";
import { GitHubSource } from "../import/github-source";
import { type Delivery, OpenImporter, useDeliveries } from "../import/intake";
import { OtherImporter } from "../import/other-importer";
import { TableColumns } from "../import/table-columns";
import { PlaceField } from "../place";
import type { Setting, Way } from "./way";

const PlanGraph = lazy(async () => ({ default: (await import("@/components/graph/plan-graph")).PlanGraph }));

const FORMATS =
  "A spec-kit tasks.md, a Markdown checklist, Beads, Backlog.md, Task Master, CSV or TSV, a Hermes kanban.db, a plan or an archive.";

/** `onDropped` is called when a file is dropped on the dialog, whichever of its tabs is showing. */
export function useFromFile({ place, isShown, onMade }: Setting, first: File | undefined, onDropped: () => void): Way {
  const board = useBoard().name;
  const profiles = useProfilesHere(undefined, place.rested.dir).data?.flatMap(({ name }) => name ?? []) ?? [];
  const [chosen, setChosen] = useState<ChosenFile | undefined>(first && { file: first, serial: 0 });
  const [choices, setChoices] = useState<ImportChoices>({});
  const { data: preview, error, isFetching } = useImportPreview(chosen, { ...choices, board, ...place.rested });
  const table = useImportTable(chosen, choices);
  const asksForTitles = table.data?.hasTitles === false;
  const save = useImportPlan();
  const plan: Plan | undefined = preview?.plan;
  // The draft of an earlier import stays where it is.
  const isPlaced = Boolean(preview?.updates);
  const outlook = usePlanOutlook(
    isShown && plan ? { plan, board, ...(!isPlaced && place.choice), brief: true } : undefined,
  );
  const cards = plan?.phases?.flatMap((phase) => phase.cards ?? []) ?? [];
  const done = cards.filter(({ status }) => status === "done").length;
  const disabled = !preview || isFetching || save.isPending;

  function choose(more: ImportChoices) {
    save.reset();
    setChoices({ ...choices, ...more });
  }
  function take([file]: File[], path?: string) {
    if (!file) return;
    onDropped();
    save.reset();
    setChosen({ file, serial: (chosen?.serial ?? 0) + 1 });
    // Above all, consent to one file's commands is not consent to the next's.
    setChoices({ profile: choices.profile, path });
  }
  // Another importer opens over this dialog, whose tabs may hold typed text.
  const [other, setOther] = useState<Delivery>();
  const receive = (delivery: Delivery) => (delivery.kind === "tasks" ? take(delivery.files) : setOther(delivery));
  const intake = useDeliveries(receive, other !== undefined);
  const toggle = (name: "reopen" | "allowCommands" | "separate", label: string, offered: unknown) =>
    Boolean(offered || choices[name]) && (
      <Choice
        type="checkbox"
        label={label}
        checked={!!choices[name]}
        onChange={() => choose({ [name]: !choices[name] })}
      />
    );
  function onSuccess({ swarm, trashed }: OutputOf<"importPlan">) {
    if (trashed.length > 0) offerRestore("Removed what the file no longer has.", ...trashed);
    onMade(swarm);
  }
  const note = preview ? `Read as ${preview.format.label}: ${count(cards.length, "card")}, ${done} done` : "Reading…";

  return {
    submit({ title }) {
      if (!chosen || disabled) return;
      save.mutate({ file: chosen.file, ...choices, board, title, ...place.demand }, { onSuccess });
    },
    over: (
      <OpenImporter value={receive}>
        <OtherImporter delivery={other} onClose={() => setOther(undefined)} />
      </OpenImporter>
    ),
    actions: <SubmitButton label={preview?.updates ? "Update the draft" : "Save as draft"} disabled={disabled} />,
    fields: (
      <>
        <FilePicker names={chosen ? [chosen.file.name] : []} {...intake}>
          {!chosen ? FORMATS : asksForTitles ? "Read as a table" : error ? "It was not read" : note}
        </FilePicker>
        {(!chosen || choices.path) && <GitHubSource isChosen={!!chosen} onRead={(file, path) => take([file], path)} />}
        {(table.data || choices.encoding || choices.headerLine !== undefined) && (
          <TableColumns key={chosen?.serial} table={table.data} choices={choices} onChoose={choose} />
        )}
        <Faults error={save.error ?? (asksForTitles ? null : error)} />
        {preview && plan && (
          <section aria-label="Preview" aria-busy={isFetching} className="space-y-3.5">
            <div className="h-56 overflow-hidden rounded-lg border bg-page">
              <Suspense>
                <PlanGraph plan={plan} />
              </Suspense>
            </div>
            <Findings {...preview} />
            <div className="flex gap-3 max-sm:flex-col">
              <Field label="Title">
                <Input name="title" placeholder={plan.title} />
              </Field>
              {preview.tags.length > 1 && (
                <Field label="Tag">
                  <Select value={choices.tag ?? preview.tag ?? ""} onText={(text) => choose({ tag: text })}>
                    <Options names={preview.tags} />
                  </Select>
                </Field>
              )}
              <Field label="Profile">
                <Select
                  value={choices.profile ?? plan.profile ?? ""}
                  onText={(text) => choose({ profile: text || undefined })}
                >
                  {(choices.profile || !plan.profile) && <option value="">Choose later</option>}
                  <Options names={profiles} />
                </Select>
              </Field>
            </div>
            <div className="flex flex-wrap gap-1.5 empty:hidden">
              {toggle("reopen", "Reopen finished cards", done)}
              {toggle("allowCommands", "Allow its commands", preview.format.name === "plan")}
              {toggle("separate", "Make a separate draft", preview.updates)}
            </div>
          </section>
        )}
        {(preview || (chosen && place.pick.dir !== undefined)) && (
          <PlaceField
            state={{ ...place, mayChoose: !isPlaced, ...(isPlaced && { pick: {} }) }}
            outlook={outlook}
            unsettled={!plan?.workspace}
          />
        )}
      </>
    ),
  };
}
