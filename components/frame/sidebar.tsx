import {
  Archive,
  Bot,
  FlaskConical,
  Inbox,
  Keyboard,
  LayoutDashboard,
  LogOut,
  Plus,
  Radio,
  Search,
  Settings,
  Sparkles,
  StickyNote,
} from "lucide-react";
import { usePathname } from "next/navigation";
import { Allowed } from "@/components/actions/allowed";
import { useNeeds } from "@/components/data/needs";
import { type OverlayProps, useOpenOverlay } from "@/components/navigation/overlays";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { useSections } from "@/components/settings/sections";
import { Button, IconButton } from "@/components/ui/button";
import { Kbd, withModifier } from "@/components/ui/kbd";
import { Modal, ModalTitle } from "@/components/ui/modal";
import { BoardSwitcher } from "./board-switcher";
import { Gauges } from "./gauges";
import { Identity } from "./identity";
import { NAV_ROW, NavLink } from "./nav-link";
import { SwarmList } from "./swarm-list";
import { ThemeChoice } from "./theme-choice";

export function Sidebar({ onNavigate }: { onNavigate?: () => void }) {
  const open = useOpenOverlay();
  const path = usePathname();
  const { name: board, swarms } = useBoard();
  const [firstSection] = useSections();
  const needs = useNeeds().data?.length ?? 0;
  const needsAgent = useProfilesHere().data?.length === 0;

  return (
    <nav aria-label="Muster" className="flex h-full flex-col gap-px px-2 pt-4 pb-3">
      <BoardSwitcher current={board} onNavigate={onNavigate} />
      <button type="button" className={NAV_ROW} onClick={() => open("palette")}>
        <Search /> Go to… <Kbd className="-mr-0.5 ml-auto text-faint">{withModifier("K")}</Kbd>
      </button>
      <NavLink href={routes.overview(board)} current={path === "/overview"} onClick={onNavigate}>
        <LayoutDashboard /> Overview
      </NavLink>
      <NavLink href={routes.live(board)} current={path === "/live"} onClick={onNavigate}>
        <Radio /> Live
      </NavLink>
      <NavLink href={routes.needs(board)} current={path === "/needs"} onClick={onNavigate}>
        <Inbox /> Needs you
        {needs > 0 && (
          <span className="-mr-0.5 ml-auto min-w-[18px] rounded-full bg-highlight px-1.5 text-center font-semibold text-black text-xs leading-[18px]">
            {needs}
          </span>
        )}
      </NavLink>
      <NavLink href={routes.looseCards(board)} current={path === "/cards"} onClick={onNavigate}>
        <StickyNote /> Loose cards
      </NavLink>
      <NavLink href={routes.profiles(board)} current={path === "/profiles"} onClick={onNavigate}>
        <Bot /> Profiles
      </NavLink>
      <Allowed to="listExperiments">
        <NavLink href={routes.experiments(board)} current={path === "/experiments"} onClick={onNavigate}>
          <FlaskConical /> Experiments
        </NavLink>
      </Allowed>
      <NavLink href={routes.shelf(board)} current={path === "/shelf"} onClick={onNavigate}>
        <Archive /> Shelf
      </NavLink>
      <NavLink
        href={routes.settings(board, firstSection?.slug)}
        current={path.startsWith("/settings")}
        onClick={onNavigate}
      >
        <Settings /> Settings
      </NavLink>
      {/* The sample swarm takes the place of the empty board, which would have offered this. */}
      {needsAgent && (
        <Allowed to="acceptOffer">
          <NavLink href={routes.setup(board)} current={path === "/setup"} onClick={onNavigate}>
            <Sparkles className="text-accent" /> <span className="font-medium text-accent">Set up an agent</span>
          </NavLink>
        </Allowed>
      )}
      <div className="mt-3 flex min-h-7 items-center justify-between pl-2 font-medium text-faint text-sm">
        Swarms
        <Allowed to="createSwarm">
          <IconButton label="New swarm" icon={Plus} onClick={() => open("newSwarm")} />
        </Allowed>
      </div>
      <div className="-m-1 min-h-0 flex-1 overflow-y-auto p-1">
        {swarms && <SwarmList swarms={swarms} onNavigate={onNavigate} />}
      </div>
      <Gauges />
      <Identity />
      <div className="flex items-center justify-between pt-3 pl-1">
        <ThemeChoice />
        <Button
          variant="quiet"
          icon={Keyboard}
          shortcut="?"
          aria-label="Keyboard shortcuts"
          className="ml-auto max-md:hidden"
          onClick={() => open("keys")}
        />
        <IconButton label="Sign out" icon={LogOut} onClick={() => open("signOut")} />
      </div>
    </nav>
  );
}

export function SidebarDrawer({ onClose }: OverlayProps) {
  return (
    <Modal onClose={onClose} className="inset-y-0 left-0 w-72 border-r bg-frame">
      <ModalTitle className="sr-only">Sidebar</ModalTitle>
      <Sidebar onNavigate={onClose} />
    </Modal>
  );
}
