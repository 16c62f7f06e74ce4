"use client";

import { Archive, SquareKanban, StickyNote } from "lucide-react";
import Link from "next/link";
import { ActionButton } from "@/components/actions/perform";
import { unshelving } from "@/components/actions/shelf-actions";
import { useShelvedCards, useShelvedSwarms } from "@/components/data/settings";
import { Page } from "@/components/navigation/page";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { Entry, Listing, ShowOlder } from "@/components/settings/listing";
import { shownStatus } from "@/components/status/looks";
import { StatusBadge } from "@/components/status/status";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Moment } from "@/components/ui/time";
import { shorten } from "@/lib/board/words";
import { tally } from "@/lib/contract/progress";

const EMPTY = "Once a swarm or a loose card is over, shelve it or let retention do it. It can still be read here.";

export function ShelfPage() {
  const board = useBoard().name;
  const [swarms, cards] = [useShelvedSwarms(board), useShelvedCards(board)];
  return (
    <Page title="Shelf">
      <div className="relative min-h-0 flex-1 overflow-y-auto p-3 md:p-6">
        <div className="mx-auto max-w-3xl space-y-4">
          <h2 className="font-semibold text-xl tracking-tight">Shelved swarms</h2>
          <Listing
            label="Shelved swarms"
            query={swarms}
            empty={<EmptyState icon={Archive} title="None on this board" text={EMPTY} />}
          >
            {({ id, title, standing, shelvedAt, ...counted }) => (
              <Entry
                key={id}
                icon={SquareKanban}
                name={shorten(title, 160)}
                badges={<StatusBadge status={standing} />}
                summary={
                  <>
                    {tally(counted)}. Shelved <Moment at={shelvedAt ?? 0} />
                  </>
                }
                actions={<Ways swarmId={id} />}
              />
            )}
          </Listing>
          <ShowOlder history={swarms} />
          {Boolean(cards.data?.length) && (
            <>
              <h2 className="pt-4 font-semibold text-xl tracking-tight">Shelved loose cards</h2>
              <Listing label="Shelved loose cards" query={cards} empty={null}>
                {({ id, swarmId, title, handoff, error, ...card }) => (
                  <Entry
                    key={id}
                    icon={StickyNote}
                    name={shorten(title, 160)}
                    badges={<StatusBadge status={shownStatus(card)} />}
                    summary={shorten(error ?? handoff?.summary ?? "", 160)}
                    actions={<Ways swarmId={swarmId} />}
                  />
                )}
              </Listing>
              {cards.hasNextPage && <Button onClick={() => cards.fetchNextPage()}>Show newer</Button>}
            </>
          )}
        </div>
      </div>
    </Page>
  );
}

function Ways({ swarmId }: { swarmId: string }) {
  return (
    <>
      <Link
        href={routes.swarm(swarmId)}
        className="self-center rounded px-2 font-medium text-accent text-sm hover:underline"
      >
        Open
      </Link>
      <ActionButton action={unshelving(swarmId)} />
    </>
  );
}
