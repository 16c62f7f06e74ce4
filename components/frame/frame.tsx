import { type ComponentType, type ReactNode, useCallback, useState } from "react";
import { CardPanel } from "@/components/card/card-panel";
import { DropZone } from "@/components/create/import/drop-zone";
import { NewBoardDialog } from "@/components/create/new-board-dialog";
import { NewCardDialog } from "@/components/create/new-card-dialog";
import { NewSwarmDialog } from "@/components/create/new-swarm-dialog";
import { useMay } from "@/components/data/me";
import { OpenComparison } from "@/components/fan-out/open-comparison";
import { onDemand } from "@/components/navigation/on-demand";
import { mayOpen, OpenOverlay, type Overlay, type OverlayProps } from "@/components/navigation/overlays";
import { useParam } from "@/components/navigation/params";
import { NeedNotifier } from "@/components/needs/notifications";
import { ofOpenSwarm } from "@/components/reuse/of-open-swarm";
import { useShortcut } from "@/components/ui/use-shortcut";
import { KeysDialog } from "./keys-dialog";
import { Palette } from "./palette";
import { Sidebar, SidebarDrawer } from "./sidebar";
import { SignOutDialog } from "./sign-out-dialog";
import { Trouble } from "./trouble";

const NewExperimentDialog = onDemand(
  "New experiment",
  async () => (await import("@/components/experiments/new-experiment-dialog")).NewExperimentDialog,
);
const ForecastDialog = onDemand(
  "Forecast",
  async () => (await import("@/components/forecast/forecast-dialog")).ForecastDialog,
);
const RerunDialog = onDemand("Run again", async () => (await import("@/components/reuse/rerun-dialog")).RerunDialog);
const ExportDialog = onDemand("Export", async () => (await import("@/components/reuse/export-dialog")).ExportDialog);
const SaveTemplateDialog = onDemand(
  "Save as a template",
  async () => (await import("@/components/reuse/save-template-dialog")).SaveTemplateDialog,
);

const OVERLAYS: Record<Overlay, ComponentType<OverlayProps>> = {
  sidebar: SidebarDrawer,
  palette: Palette,
  keys: KeysDialog,
  signOut: SignOutDialog,
  newCard: NewCardDialog,
  newSwarm: NewSwarmDialog,
  newFromTemplate: (props) => <NewSwarmDialog first="template" {...props} />,
  newFromPlan: (props) => <NewSwarmDialog first="plan" {...props} />,
  newFromNothing: (props) => <NewSwarmDialog first="nothing" {...props} />,
  newFromFile: (props) => <NewSwarmDialog first="file" {...props} />,
  newBoard: NewBoardDialog,
  newExperiment: NewExperimentDialog,
  forecast: ofOpenSwarm(ForecastDialog),
  rerun: ofOpenSwarm(RerunDialog),
  exportPlan: ofOpenSwarm(ExportDialog),
  saveTemplate: ofOpenSwarm(SaveTemplateDialog),
};

export function Frame({ connected, children }: { connected: boolean; children: ReactNode }) {
  const cardId = useParam("card");
  const may = useMay();
  const [overlay, setOverlay] = useState<Overlay>();
  const open = useCallback((next?: Overlay) => (!next || mayOpen(next, may)) && setOverlay(next), [may]);
  const Layer = overlay && OVERLAYS[overlay];

  // The palette never replaces a form that may hold typed text.
  useShortcut("mod+k", () => open(overlay === "palette" ? undefined : (overlay ?? "palette")));
  useShortcut("c", () => open("newCard"));
  useShortcut("?", () => open("keys"));

  return (
    <OpenOverlay value={open}>
      <DropZone>
        <div className="flex h-dvh">
          <div className="w-54 shrink-0 max-lg:hidden">
            <Sidebar />
          </div>
          <div className="flex min-w-0 flex-1 flex-col overflow-clip bg-page lg:my-2 lg:mr-2 lg:rounded-xl lg:border lg:shadow-card">
            <Trouble connected={connected} />
            <div className="relative min-h-0 flex-1">
              <main className="relative flex h-full flex-col">{children}</main>
              {cardId && <CardPanel id={cardId} />}
            </div>
          </div>
        </div>
        <NeedNotifier />
        <OpenComparison />
        {Layer && <Layer onClose={() => open(undefined)} />}
      </DropZone>
    </OpenOverlay>
  );
}
