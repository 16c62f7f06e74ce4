"use client";

import { Check, Plus } from "lucide-react";
import { Allowed } from "@/components/actions/allowed";
import { keyOf } from "@/components/data/needs";
import { useOpenOverlay } from "@/components/navigation/overlays";
import { Page, Unloaded } from "@/components/navigation/page";
import { Button } from "@/components/ui/button";
import { sum } from "@/lib/board/lists";
import type { Overview } from "@/lib/contract/overview";
import { BoardTiles } from "./board-tiles";
import { clockTime } from "./clock-time";
import { Panel, Rows } from "./panel";
import { EndedLine, NeedLine, UnderWayLine } from "./rows";
import { Spending } from "./spending";
import { useSinceLastLook } from "./use-since-last-look";

export function OverviewPage() {
  const open = useOpenOverlay();
  const { overview, error, markSeen } = useSinceLastLook();
  const actions = (
    <Allowed to="createSwarm">
      <Button icon={Plus} onClick={() => open("newSwarm")}>
        New swarm
      </Button>
    </Allowed>
  );
  return (
    <Page title="Overview" actions={actions}>
      {overview ? <Panels overview={overview} onSeen={markSeen} /> : <Unloaded what="the overview" error={error} />}
    </Page>
  );
}

function Panels({ overview, onSeen }: { overview: Overview; onSeen: () => void }) {
  const { boards } = overview;
  const withBoard = boards.length > 1;
  const totalOf = (what: "needs" | "underWay" | "ended") => sum(boards, (board) => board[what]);
  const [needs, underWay, ended] = [totalOf("needs"), totalOf("underWay"), totalOf("ended")];
  const seen = (
    <Button variant="quiet" icon={Check} onClick={onSeen}>
      Mark as seen
    </Button>
  );
  return (
    <div className="@container overflow-y-auto p-3 md:p-6">
      <div className="mx-auto max-w-6xl space-y-5">
        {withBoard && <BoardTiles boards={boards} />}
        <div className="grid @3xl:grid-cols-2 grid-cols-1 gap-5">
          <div className="space-y-5">
            <Panel title="Needs you" total={needs}>
              <Rows
                total={needs}
                empty="Nothing needs you."
                rows={overview.needs.map((need) => <NeedLine key={keyOf(need)} need={need} withBoard={withBoard} />)}
              />
            </Panel>
            <Panel
              title="Ended"
              total={ended}
              note={`since ${clockTime(overview.endedAfter)}`}
              action={ended > 0 && seen}
            >
              <Rows
                total={ended}
                empty="Nothing has ended since then."
                rows={overview.ended.map((swarm) => <EndedLine key={swarm.id} swarm={swarm} withBoard={withBoard} />)}
              />
            </Panel>
          </div>
          <div className="space-y-5">
            <Panel title="Under way" total={underWay}>
              <Rows
                total={underWay}
                empty="Nothing is running."
                rows={overview.underWay.map((swarm) => (
                  <UnderWayLine key={swarm.id} swarm={swarm} withBoard={withBoard} />
                ))}
              />
            </Panel>
            <Spending cost={overview.spending} />
          </div>
        </div>
      </div>
    </div>
  );
}
