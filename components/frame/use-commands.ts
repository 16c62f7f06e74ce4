import {
  Bot,
  ChartGantt,
  FlaskConical,
  Inbox,
  Keyboard,
  LayoutDashboard,
  LogOut,
  type LucideIcon,
  Plus,
  Radio,
  SquareKanban,
  StickyNote,
  WandSparkles,
} from "lucide-react";
import { useRouter } from "next/navigation";
import { useTheme } from "next-themes";
import { usePerform } from "@/components/actions/perform";
import { useSwarmActions } from "@/components/actions/use-swarm-actions";
import { useBoards } from "@/components/data/boards";
import { useMay } from "@/components/data/me";
import { useSwarm, useSwarms } from "@/components/data/swarms";
import { mayOpen, type Overlay, useOpenOverlay } from "@/components/navigation/overlays";
import { openCard, setParam, useParam } from "@/components/navigation/params";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { REUSES } from "@/components/reuse/reuses";
import { useSections } from "@/components/settings/sections";
import { LOOKS, shownStatus } from "@/components/status/looks";
import { VIEWS } from "@/components/swarm/views";
import type { Tone } from "@/components/ui/tone";
import { THEMES } from "./theme-choice";

export interface Command {
  /** Needed where two may share a label. */
  id?: string;
  label: string;
  detail?: string;
  icon: LucideIcon;
  tone?: Tone;
  shortcut?: string;
  run: () => void;
}

const FORECAST = { overlay: "forecast", label: "Forecast", icon: ChartGantt } as const;

/** Everything that the palette offers, by heading. */
export function useCommands(): Record<string, Command[]> {
  const [open, perform, router, { setTheme }] = [useOpenOverlay(), usePerform(), useRouter(), useTheme()];
  const board = useBoard().name;
  const boards = useBoards().data ?? [];
  const swarms = useSwarms().data ?? [];
  const swarm = useSwarm(useParam("id")).data;
  const actions = useSwarmActions(swarm);
  const sections = useSections();
  const may = useMay();
  const create = (overlay: Overlay, label: string, shortcut?: string) =>
    mayOpen(overlay, may) ? [{ label, icon: Plus, shortcut, run: () => open(overlay) }] : [];
  const goTo = (href: string) => () => router.push(href);

  return {
    Create: [
      ...create("newCard", "New card", "C"),
      ...create("newSwarm", "New swarm"),
      ...create("newFromTemplate", "New swarm from a template"),
      ...create("newFromPlan", "New swarm from a plan"),
      ...create("newFromNothing", "New blank swarm"),
      ...create("newFromFile", "Import a file as a swarm"),
      ...create("newExperiment", "New experiment"),
      ...create("newBoard", "New board"),
    ],
    "This swarm": [
      ...[actions.primary ?? [], actions.others].flat().map((action) => ({ ...action, run: () => perform(action) })),
      ...(swarm ? [FORECAST, ...REUSES] : [])
        .filter(({ overlay }) => mayOpen(overlay, may))
        .map(({ overlay, ...look }) => ({ ...look, run: () => open(overlay) })),
    ],
    Views: (swarm ? VIEWS : []).map(({ name, label, icon, shortcut }) => ({
      label: `${label} view`,
      icon,
      shortcut,
      run: () => setParam("view", name),
    })),
    Pages: [
      { label: "Needs you", icon: Inbox, run: goTo(routes.needs(board)) },
      { label: "Overview", icon: LayoutDashboard, run: goTo(routes.overview(board)) },
      { label: "Live runs of every board", icon: Radio, run: goTo(routes.live(board)) },
      { label: "Loose cards", icon: StickyNote, run: goTo(routes.looseCards(board)) },
      { label: "Profiles", icon: Bot, run: goTo(routes.profiles(board)) },
      ...(may("listExperiments")
        ? [{ label: "Experiments", icon: FlaskConical, run: goTo(routes.experiments(board)) }]
        : []),
      ...(may("acceptOffer") ? [{ label: "Set up an agent", icon: WandSparkles, run: goTo(routes.setup(board)) }] : []),
    ],
    Settings: sections.map(({ slug, label, icon }) => ({
      label,
      detail: "Settings",
      icon,
      run: goTo(routes.settings(board, slug)),
    })),
    Swarms: swarms.map(({ id, title, standing }) => ({
      ...LOOKS[standing],
      id,
      label: title,
      run: goTo(routes.swarm(id)),
    })),
    Cards: (swarm?.cards ?? []).map(({ id, key, title, ...card }) => ({
      ...LOOKS[shownStatus(card)],
      id,
      label: title,
      detail: key,
      run: () => openCard(id),
    })),
    Boards: boards.map(({ name }) => ({ label: name, icon: SquareKanban, run: goTo(routes.home(name)) })),
    Preferences: [
      ...THEMES.map(({ value, label, icon }) => ({ label, icon, run: () => setTheme(value) })),
      { label: "Keyboard shortcuts", icon: Keyboard, shortcut: "?", run: () => open("keys") },
      { label: "Sign out", icon: LogOut, run: () => open("signOut") },
    ],
  };
}
