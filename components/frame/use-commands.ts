import { Bot, Inbox, Keyboard, type LucideIcon, Plus, SquareKanban, StickyNote } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTheme } from "next-themes";
import { usePerform } from "@/components/actions/perform";
import { useSwarmActions } from "@/components/actions/use-swarm-actions";
import { useBoards } from "@/components/data/boards";
import { useMay } from "@/components/data/me";
import { useSwarm, useSwarms } from "@/components/data/swarms";
import { mayOpen, type Overlay, useOpenOverlay } from "@/components/navigation/overlays";
import { openCard, useParam } from "@/components/navigation/params";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { useSections } from "@/components/settings/sections";
import { LOOKS } from "@/components/status/looks";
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
      ...create("newBoard", "New board"),
    ],
    "This swarm": [actions.primary ?? [], actions.others]
      .flat()
      .map((action) => ({ ...action, run: () => perform(action) })),
    Pages: [
      { label: "Needs you", icon: Inbox, run: goTo(routes.needs(board)) },
      { label: "Loose cards", icon: StickyNote, run: goTo(routes.looseCards(board)) },
      { label: "Profiles", icon: Bot, run: goTo(routes.profiles(board)) },
      ...sections.map(({ slug, label, icon }) => ({
        label,
        detail: "Settings",
        icon,
        run: goTo(routes.settings(board, slug)),
      })),
    ],
    Swarms: swarms.map(({ id, title, status }) => ({
      ...LOOKS[status],
      id,
      label: title,
      run: goTo(routes.swarm(id)),
    })),
    Cards: (swarm?.cards ?? []).map(({ id, key, title, status }) => ({
      ...LOOKS[status],
      id,
      label: title,
      detail: key,
      run: () => openCard(id),
    })),
    Boards: boards.map(({ name }) => ({ label: name, icon: SquareKanban, run: goTo(routes.home(name)) })),
    Preferences: [
      ...THEMES.map(({ value, label, icon }) => ({ label, icon, run: () => setTheme(value) })),
      { label: "Keyboard shortcuts", icon: Keyboard, shortcut: "?", run: () => open("keys") },
    ],
  };
}
