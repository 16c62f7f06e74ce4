"use client";

import { Bot, FileInput, FileOutput, Pencil, Plus, SquareKanban } from "lucide-react";
import { useBoards } from "@/components/data/boards";
import { useOpenOverlay } from "@/components/navigation/overlays";
import { ExportBoardDialog } from "@/components/reuse/export-dialog";
import { ImportArchiveDialog } from "@/components/reuse/import-archive-dialog";
import { Button } from "@/components/ui/button";
import { Chip } from "@/components/ui/chip";
import { DialogButton } from "@/components/ui/dialog-button";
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
          <DialogButton label="Import an archive" icon={FileInput}>
            {(close) => <ImportArchiveDialog onClose={close} />}
          </DialogButton>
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
  return (
    <Entry
      icon={SquareKanban}
      name={board.name}
      badges={board.profile && <Chip icon={Bot}>{board.profile}</Chip>}
      summary={board.dir ?? "No directory of its own"}
      actions={
        <>
          <DialogButton label="Export" icon={FileOutput} aria-label={`Export ${board.name}`}>
            {(close) => <ExportBoardDialog board={board.name} onClose={close} />}
          </DialogButton>
          <DialogButton label="Edit" icon={Pencil} aria-label={`Edit ${board.name}`}>
            {(close) => <BoardDialog board={board} onClose={close} />}
          </DialogButton>
        </>
      }
    />
  );
}
