"use client";

import { Eye, FileText, Pencil, Play, Plus } from "lucide-react";
import type { Action } from "@/components/actions/action";
import { deleting } from "@/components/actions/action";
import { Allowed } from "@/components/actions/allowed";
import { ActionButton } from "@/components/actions/perform";
import { STAYS_IN_TRASH } from "@/components/actions/trash";
import { useMay } from "@/components/data/me";
import { usePlans } from "@/components/data/settings";
import { Chip } from "@/components/ui/chip";
import { DialogButton } from "@/components/ui/dialog-button";
import { EmptyState } from "@/components/ui/empty-state";
import { DEFAULT_BOARD } from "@/lib/board/board";
import { describeQuery } from "@/lib/board/github";
import type { SavedPlanSummary } from "@/lib/board/saved-plan";
import { list, shorten } from "@/lib/board/words";
import { Entry, Listing } from "../listing";
import { SECTIONS } from "../sections";
import { SettingsPage } from "../settings-page";
import { PlanDialog } from "./plan-dialog";
import { SavePlanDialog } from "./save-plan-dialog";
import { StartPlanDialog } from "./start-plan-dialog";

export function PlansPage() {
  const text = "A saved plan can be started again and again: by hand, by an agent or on a schedule.";
  return (
    <SettingsPage
      section={SECTIONS.plans}
      about="Plans kept under a name, and started with fresh inputs each time."
      actions={
        <Allowed to="savePlan">
          <DialogButton label="Save a plan" variant="primary" icon={Plus}>
            {(close) => <SavePlanDialog onClose={close} />}
          </DialogButton>
        </Allowed>
      }
    >
      <Listing
        label="Saved plans"
        query={usePlans()}
        empty={<EmptyState icon={FileText} title="No saved plans" text={text} />}
      >
        {(plan) => <PlanEntry key={plan.name} plan={plan} />}
      </Listing>
    </SettingsPage>
  );
}

function PlanEntry({ plan }: { plan: SavedPlanSummary }) {
  const { name, board, title, inputs, source } = plan;
  const mayEdit = useMay()("savePlan");
  const names = inputs.map((input) => input.name);
  return (
    <Entry
      icon={FileText}
      name={name}
      badges={board !== DEFAULT_BOARD && <Chip>{`On ${board}`}</Chip>}
      summary={
        <>
          <span className="block text-soft">{shorten(title, 160)}</span>
          {source && <span className="block">Each start takes the new {describeQuery(source)}</span>}
          {names.length > 0 ? `Takes ${list(names, 6)}` : "Takes no inputs"}
        </>
      }
      actions={
        <>
          <Allowed to="startPlan">
            <DialogButton label="Start…" icon={Play}>
              {(close) => <StartPlanDialog plan={plan} onClose={close} />}
            </DialogButton>
          </Allowed>
          <Allowed to="getPlan">
            <DialogButton label={mayEdit ? "Edit" : "Read"} icon={mayEdit ? Pencil : Eye} variant="quiet">
              {(close) => <PlanDialog name={name} onClose={close} />}
            </DialogButton>
          </Allowed>
          <ActionButton action={deletion(name)} variant="quiet" />
        </>
      }
    />
  );
}

function deletion(name: string): Action {
  const text = `The swarms that it started stay. ${STAYS_IN_TRASH}`;
  return deleting({ name: "deletePlan", input: { name } }, `Delete the plan “${name}”?`, text);
}
