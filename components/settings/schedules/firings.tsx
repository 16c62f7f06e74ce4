import clsx from "clsx";
import { ArrowRight, ChevronRight } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { useFirings } from "@/components/data/settings";
import { routes } from "@/components/navigation/routes";
import { type AnyStatus, LOOKS } from "@/components/status/looks";
import { StatusIcon } from "@/components/status/status";
import { Moment } from "@/components/ui/time";
import type { FiringView, ScheduleView } from "@/lib/contract/schedules";
import { ShowOlder } from "../listing";

const ROWS = "divide-y overflow-hidden rounded-lg border text-sm";
const ROW = "flex flex-wrap items-center gap-x-2 px-2.5 py-1.5";

const OUTCOMES: Record<FiringView["outcome"], { label: string; like: AnyStatus }> = {
  started: { label: "Started", like: "running" },
  overlapped: { label: "Skipped", like: "cancelled" },
  missed: { label: "Missed", like: "cancelled" },
  empty: { label: "Nothing new", like: "cancelled" },
  failed: { label: "Could not start", like: "failed" },
};

/** The latest, and on request all the others. */
export function Firings({ schedule: { name, last, timeZone } }: { schedule: ScheduleView }) {
  const [all, setAll] = useState(false);
  if (!last) return null;
  return (
    <>
      {all ? (
        <History name={name} timeZone={timeZone} />
      ) : (
        <div className={ROWS}>
          <Firing firing={last} timeZone={timeZone} />
        </div>
      )}
      <button
        type="button"
        aria-expanded={all}
        className="flex items-center gap-1 rounded font-medium text-sm text-soft hover:text-ink"
        onClick={() => setAll(!all)}
      >
        <ChevronRight className={clsx("text-faint", all && "-rotate-90")} />
        Past firings
      </button>
    </>
  );
}

function History({ name, timeZone }: { name: string; timeZone: string }) {
  const history = useFirings(name);
  if (history.error) return <p className="text-faint">{history.error.message}</p>;
  return (
    <>
      <ul aria-label="Firings" className={clsx(ROWS, "min-h-8")}>
        {history.data?.map((firing) => (
          <li key={firing.id}>
            <Firing firing={firing} timeZone={timeZone} />
          </li>
        ))}
      </ul>
      <ShowOlder history={history} />
    </>
  );
}

function Firing({
  firing: { outcome, standing, swarmId, dueAt, reason },
  timeZone,
}: {
  firing: FiringView;
  timeZone: string;
}) {
  const { label, like } =
    outcome === "started" && standing ? { label: LOOKS[standing].label, like: standing } : OUTCOMES[outcome];
  const line = (
    <>
      <StatusIcon status={like} decorative />
      <span className="mr-auto font-medium">{label}</span>
      <span className="text-soft">
        <Moment at={dueAt} timeZone={timeZone} />
      </span>
      <ArrowRight className={clsx("text-faint", !swarmId && "invisible")} />
      {reason && <span className="wrap-anywhere w-full pl-5.5 text-soft">{reason}</span>}
    </>
  );
  if (!swarmId) return <p className={ROW}>{line}</p>;
  return (
    <Link
      prefetch={false}
      href={routes.swarm(swarmId)}
      title="Open the swarm"
      className={clsx(ROW, "-outline-offset-2 hover:bg-hover")}
    >
      {line}
    </Link>
  );
}
