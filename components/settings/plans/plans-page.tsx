"use client";

import { FileText, Play, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Action } from "@/components/actions/action";
import { Allowed } from "@/components/actions/allowed";
import { ActionButton } from "@/components/actions/perform";
import { usePlans } from "@/components/data/settings";
import { Button } from "@/components/ui/button";
import { Chip } from "@/components/ui/chip";
import { EmptyState } from "@/components/ui/empty-state";
import { DEFAULT_BOARD } from "@/lib/board/board";
import type { SavedPlanSummary } from "@/lib/board/saved-plan";
import { list, shorten } from "@/lib/board/words";
import { Entry, Listing } from "../listing";
import { SECTIONS } from "../sections";
import { SettingsPage } from "../settings-page";
import { SavePlanDialog } from "./save-plan-dialog";
import { StartPlanDialog } from "./start-plan-dialog";

export function PlansPage() {
  const [saving, setSaving] = useState(false);
  const text = "A saved plan can be started again and again: by hand, by an agent or on a schedule.";
  return (
    <SettingsPage
      section={SECTIONS.plans}
      about="Plans kept under a name, and started with fresh inputs each time."
      actions={
        <Allowed to="savePlan">
          <Button variant="primary" icon={Plus} onClick={() => setSaving(true)}>
            Save a plan
          </Button>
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
      {saving && <SavePlanDialog onClose={() => setSaving(false)} />}
    </SettingsPage>
  );
}

function PlanEntry({ plan }: { plan: SavedPlanSummary }) {
  const [starting, setStarting] = useState(false);
  const { name, board, title, inputs } = plan;
  const names = inputs.map((input) => input.name);
  return (
    <Entry
      icon={FileText}
      name={name}
      badges={board !== DEFAULT_BOARD && <Chip>{`On ${board}`}</Chip>}
      summary={
        <>
          <span className="block text-soft">{shorten(title, 160)}</span>
          {names.length > 0 ? `Takes ${list(names, 6)}` : "Takes no inputs"}
        </>
      }
      actions={
        <>
          <Allowed to="startPlan">
            <Button icon={Play} onClick={() => setStarting(true)}>
              Start…
            </Button>
          </Allowed>
          <ActionButton action={deletion(name)} variant="quiet" />
        </>
      }
    >
      {starting && <StartPlanDialog plan={plan} onClose={() => setStarting(false)} />}
    </Entry>
  );
}

function deletion(name: string): Action {
  return {
    label: "Delete",
    icon: Trash2,
    verb: { name: "deletePlan", input: { name } },
    confirmation: {
      title: `Delete the plan “${name}”?`,
      text: "The swarms that it started stay. This cannot be undone.",
      danger: true,
    },
  };
}
