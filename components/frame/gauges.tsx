import { useStatus } from "@/components/data/pushed";
import { Meter } from "@/components/ui/progress";
import { groupBy, sum } from "@/lib/board/lists";
import type { MachineView } from "@/lib/contract/status";

interface GaugeProps {
  name: string;
  busy: number;
  limit: number | null;
  waiting?: number;
}

/** How much of each of the server's limits is in use, over all its boards. */
export function Gauges() {
  const status = useStatus();
  if (!status) return null;
  return (
    <section aria-label="Load" className="mt-2 shrink-0 border-t px-2 pt-3 pb-1">
      <dl className="space-y-2">
        <Gauge name="Workers" {...status.workers} />
        <Gauge name="Tool calls" {...status.tools} />
        {queuesOf(status.machines).map((queue) => (
          <Gauge key={queue.name} {...queue} />
        ))}
        {status.endpoints.map((endpoint) => (
          <Gauge key={endpoint.name} {...endpoint} name={`Requests to ${endpoint.name}`} />
        ))}
      </dl>
    </section>
  );
}

function queuesOf(machines: MachineView[]): GaugeProps[] {
  return [...groupBy(machines, ({ queue }) => queue)].map(([queue, serving]) => ({
    name: `Queue ${queue}`,
    busy: sum(serving, ({ busy }) => busy),
    limit: sum(serving, ({ capacity }) => capacity),
  }));
}

function Gauge({ name, busy, limit, waiting = 0 }: GaugeProps) {
  return (
    <div className="grid grid-cols-[1fr_auto] gap-x-2 gap-y-1 text-xs">
      <dt title={name} className="truncate text-faint">
        {name}
      </dt>
      <dd className="text-soft">{limit === null ? busy : `${busy} of ${limit}`}</dd>
      {limit !== null && (
        <dd className="col-span-2">
          <Meter fraction={busy / limit} tone={waiting > 0 ? "amber" : "blue"} className="h-1!" />
        </dd>
      )}
      {waiting > 0 && <dd className="col-span-2 text-amber">{waiting} waiting</dd>}
    </div>
  );
}
