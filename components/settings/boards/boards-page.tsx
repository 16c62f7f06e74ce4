"use client";

import { Bot, Pencil, Plus, SquareKanban } from "lucide-react";
import { useState } from "react";
import { useBoards } from "@/components/data/boards";
import { useOpenOverlay } from "@/components/navigation/overlays";
import { ExportBoardButton, ImportArchiveButton } from "@/components/reuse/board-transfer";
import { Button } from "@/components/ui/button";
import { Chip } from "@/components/ui/chip";
import type { Board } from "@/lib/board/board";
import { Entry, Listing } from "../listing";
import { SECTIONS } from "../sections";
import { SettingsPage } from "../settings-page";
import { BoardDialog } from "./board-dialog";

export function BoardsPage() {
  const open = useOpenOverlay();
  return (
    <SettingsPage
      section={SECTIONS.boards}
      about="Where a board’s cards work and who does them, when they do not say."
      actions={
        <>
          <ImportArchiveButton />
          <Button variant="primary" icon={Plus} onClick={() => open("newBoard")}>
            New board
          </Button>
        </>
      }
    >
      <Listing label="Boards" query={useBoards()} empty={null}>
        {(board) => <BoardEntry key={board.name} board={board} />}
      </Listing>
    </SettingsPage>
  );
}

function BoardEntry({ board }: { board: Board }) {
  const [editing, setEditing] = useState(false);
  return (
    <Entry
      icon={SquareKanban}
      name={board.name}
      badges={board.profile && <Chip icon={Bot}>{board.profile}</Chip>}
      summary={board.dir ?? "No directory of its own"}
      actions={
        <>
          <ExportBoardButton board={board.name} />
          <Button icon={Pencil} aria-label={`Edit ${board.name}`} onClick={() => setEditing(true)}>
            Edit
          </Button>
        </>
      }
    >
      {editing && <BoardDialog board={board} onClose={() => setEditing(false)} />}
    </Entry>
  );
}
