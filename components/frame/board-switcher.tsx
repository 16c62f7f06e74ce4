import { ChevronsUpDown, Plus } from "lucide-react";
import { Allowed } from "@/components/actions/allowed";
import { useBoards } from "@/components/data/boards";
import { useOpenOverlay } from "@/components/navigation/overlays";
import { routes } from "@/components/navigation/routes";
import { useLeave } from "@/components/navigation/use-leave";
import { Logo } from "@/components/ui/logo";
import { Menu, MenuChoices, MenuItem, MenuSeparator } from "@/components/ui/menu";

export function BoardSwitcher({ current, onNavigate }: { current: string; onNavigate?: () => void }) {
  const open = useOpenOverlay();
  const leave = useLeave(onNavigate);
  const boards = useBoards().data ?? [];

  return (
    <Menu
      align="start"
      trigger={
        <button
          type="button"
          title="Switch board"
          className="mb-3 flex h-8 shrink-0 items-center gap-2 rounded-md px-1.5 hover:bg-hover"
        >
          <Logo />
          <span className="font-semibold text-lg tracking-tight">Muster</span>
          <span className="ml-auto truncate text-sm text-soft">{current}</span>
          <ChevronsUpDown className="-ml-1 text-faint" />
        </button>
      }
    >
      <MenuChoices
        value={current}
        choices={boards.map(({ name }) => ({ value: name, label: name }))}
        onChange={(board) => leave(routes.home(board))}
      />
      <Allowed to="createBoard">
        <MenuSeparator />
        <MenuItem icon={Plus} label="New board" onSelect={() => open("newBoard")} />
      </Allowed>
    </Menu>
  );
}
