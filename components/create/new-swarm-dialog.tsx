import { FileCode, FileUp, LayoutTemplate, PencilRuler, Sparkles } from "lucide-react";
import { Tabs } from "radix-ui";
import { useState } from "react";
import { useMay } from "@/components/data/me";
import type { OverlayProps } from "@/components/navigation/overlays";
import { useOpenSwarm } from "@/components/navigation/use-leave";
import { Dialog } from "@/components/ui/dialog";
import { useFromFile } from "./swarm/from-file";
import { useFromGoal } from "./swarm/from-goal";
import { useFromNothing } from "./swarm/from-nothing";
import { useFromPlan } from "./swarm/from-plan";
import { useFromTemplate } from "./swarm/from-template";

const TABS = [
  { name: "plan", label: "Paste a plan", icon: FileCode, operation: "createSwarm" },
  { name: "template", label: "Template", icon: LayoutTemplate, operation: "fillTemplate" },
  { name: "goal", label: "Describe a goal", icon: Sparkles, operation: "startPlanning" },
  { name: "file", label: "Import", icon: FileUp, operation: "importPlan" },
  { name: "nothing", label: "Blank", icon: PencilRuler, operation: "addPhase" },
] as const;

type WayName = (typeof TABS)[number]["name"];

export function NewSwarmDialog({ first = "plan", file, onClose }: OverlayProps & { first?: WayName; file?: File }) {
  const may = useMay();
  const onMade = useOpenSwarm(onClose);
  const [current, setCurrent] = useState<string>(first);
  const ways = {
    plan: useFromPlan(onMade),
    template: useFromTemplate(onMade, onClose),
    goal: useFromGoal(onMade, onClose),
    file: useFromFile(onMade, file, () => setCurrent("file")),
    nothing: useFromNothing(onMade),
  };
  const tabs = TABS.filter(({ operation }) => may(operation));
  const { submit, actions } = ways[tabs.find(({ name }) => name === current)?.name ?? "plan"];

  return (
    <>
      <Dialog wide title="New swarm" onClose={onClose} onSubmit={submit} actions={actions}>
        <Tabs.Root value={current} onValueChange={setCurrent}>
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
              ref={name === first ? focusText : undefined}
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

/** The dialog opens ready for a paste, not on its tabs. */
function focusText(panel: HTMLElement | null) {
  panel?.querySelector("textarea")?.focus();
}
