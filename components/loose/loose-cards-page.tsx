"use client";

import { Plus, StickyNote } from "lucide-react";
import { useMemo } from "react";
import { Allowed } from "@/components/actions/allowed";
import { Board } from "@/components/board/board";
import { useLooseCards } from "@/components/data/cards";
import { useOpenOverlay } from "@/components/navigation/overlays";
import { Page, Unloaded } from "@/components/navigation/page";
import { useBoard } from "@/components/navigation/use-board";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { ShelveDone } from "./shelve-done";

export function LooseCardsPage() {
  const open = useOpenOverlay();
  const { data: cards, error } = useLooseCards(useBoard().name);
  const work = useMemo(() => cards && { cards, phases: [], queue: [] }, [cards]);
  return (
    <Page title="Loose cards" actions={cards && <ShelveDone cards={cards} />}>
      {!work ? (
        <Unloaded what="the loose cards" error={error} />
      ) : work.cards.length === 0 ? (
        <EmptyState
          icon={StickyNote}
          title="No loose cards"
          text="A loose card is a one-off job that needs no plan: a prompt for a profile, or a shell command."
        >
          <Allowed to="createCard">
            <Button variant="primary" icon={Plus} shortcut="C" onClick={() => open("newCard")}>
              New card
            </Button>
          </Allowed>
        </EmptyState>
      ) : (
        <Board work={work} />
      )}
    </Page>
  );
}
