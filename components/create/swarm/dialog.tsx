import { FileCode, FileUp, PencilRuler, Sparkles } from "lucide-react";
import { Tabs } from "radix-ui";
import { useState } from "react";
import { useMay } from "@/components/data/me";
import type { OverlayProps } from "@/components/navigation/overlays";
import { useOpenSwarm } from "@/components/navigation/use-leave";
import { Dialog } from "@/components/ui/dialog";
import { readDraft } from "@/components/ui/use-draft";
import { usePlace } from "../place";
import { useFromFile } from "./from-file";
import { GOAL_DRAFT, useFromGoal } from "./from-goal";
import { useFromNothing } from "./from-nothing";
import { PLAN_DRAFT, useFromPlan } from "./from-plan";
import type { OnMade, Setting } from "./way";

const TABS = [
  { name: "goal", label: "From a goal", icon: Sparkles, operation: "fillTemplate" },
  { name: "plan", label: "Paste a plan", icon: FileCode, operation: "createSwarm" },
  { name: "file", label: "Import", icon: FileUp, operation: "importPlan" },
  { name: "nothing", label: "Blank", icon: PencilRuler, operation: "addPhase" },
] as const;

type WayName = (typeof TABS)[number]["name"];

interface NewSwarmProps extends OverlayProps {
  /** `template` is the goal's tab, with a template chosen in place of the planner. */
  first?: WayName | "template";
  file?: File;
}

export function NewSwarm({ first, file, onClose }: NewSwarmProps) {
  const may = useMay();
  const openSwarm = useOpenSwarm(onClose);
  const [opening] = useState(() => (first === "template" ? "goal" : (first ?? unfinishedWay())));
  const [current, setCurrent] = useState<string>(opening);
  const place = usePlace("new swarm");
  const onMade: OnMade = (swarm) => {
    place.forget();
    openSwarm(swarm);
  };
  function show(name: string) {
    if (name !== current) place.forgetWorkspace();
    setCurrent(name);
  }
  const setting = (name: WayName): Setting => ({ place, onMade, isShown: name === current });
  const ways = {
    goal: useFromGoal(setting("goal"), first === "template", onClose),
    plan: useFromPlan(setting("plan"), opening === "plan"),
    file: useFromFile(setting("file"), file, () => show("file")),
    nothing: useFromNothing(setting("nothing")),
  };
  const tabs = TABS.filter(({ operation }) => may(operation));
  const { submit, actions } = ways[tabs.find(({ name }) => name === current)?.name ?? "goal"];

  return (
    <>
      <Dialog wide tall title="New swarm" onClose={onClose} onSubmit={submit} actions={actions}>
        <Tabs.Root value={current} onValueChange={show}>
          <Tabs.List aria-label="Start from" className="mb-3.5 flex rounded-lg bg-hover p-0.5">
            {tabs.map(({ name, label, icon: Icon }) => (
              <Tabs.Trigger
                key={name}
                value={name}
                className="flex h-7 pointer-coarse:h-9 flex-auto items-center justify-center gap-1.5 rounded-md font-medium text-sm text-soft hover:text-ink aria-selected:bg-raised aria-selected:text-ink aria-selected:shadow-card sm:flex-1"
              >
                <Icon className="max-sm:hidden" /> {label}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          {/* All stay mounted, so that a look at another tab loses no typing. A disabled one sends no field. */}
          {tabs.map(({ name }) => (
            <Tabs.Content
              key={name}
              value={name}
              ref={name === opening ? focusText : undefined}
              forceMount
              hidden={name !== current}
              tabIndex={-1}
              className="outline-none"
            >
              {/* What was chosen or consented to for one file does not hold for the next. */}
              <fieldset
                disabled={name !== current}
                data-unkept={name === "file" || undefined}
                className="min-w-0 space-y-3.5"
              >
                {ways[name].fields}
              </fieldset>
            </Tabs.Content>
          ))}
        </Tabs.Root>
      </Dialog>
      {ways.file.over}
    </>
  );
}

/** It opens on the goal, unless a plan was left half typed. */
function unfinishedWay(): WayName {
  return readDraft(PLAN_DRAFT) && !readDraft(GOAL_DRAFT) ? "plan" : "goal";
}

/** The dialog opens ready for typing, not on its tabs. */
function focusText(panel: HTMLElement | null) {
  panel?.querySelector<HTMLElement>("textarea, [name=title]")?.focus();
}
