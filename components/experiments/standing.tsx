import { CirclePause, CircleX, Hourglass } from "lucide-react";
import Link from "next/link";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import type { AnyStatus } from "@/components/status/looks";
import { Callout } from "@/components/ui/callout";
import type { ExperimentSummary } from "@/lib/contract/experiments";

/** To the server it is running while it waits its turn, or while nothing of its trial can start. */
export function standingOf({ status, waitingOn }: ExperimentSummary): AnyStatus {
  return !waitingOn ? status : waitingOn.kind === "experiment" ? "queued" : "blocked";
}

/** Says why it is not moving, if there is more to that than its status. */
export function Holdup({ experiment: { status, error, waitingOn } }: { experiment: ExperimentSummary }) {
  const board = useBoard().name;
  if (error) {
    const look =
      status === "paused"
        ? ({ tone: "amber", icon: CirclePause, heading: "It has paused" } as const)
        : ({ tone: "red", icon: CircleX, heading: "It has stopped" } as const);
    return (
      <Callout {...look}>
        <p className="whitespace-pre-wrap">{error}</p>
      </Callout>
    );
  }
  if (!waitingOn) return null;
  const { text, experimentId } = waitingOn;
  return (
    <Callout
      tone={experimentId ? "blue" : "amber"}
      icon={Hourglass}
      heading={experimentId ? "It is queued" : "It is blocked"}
    >
      <p>
        {text}{" "}
        {experimentId && (
          <Link
            prefetch={false}
            href={routes.experiment(board, experimentId)}
            className="rounded font-medium text-accent underline"
          >
            Open it
          </Link>
        )}
      </p>
    </Callout>
  );
}
