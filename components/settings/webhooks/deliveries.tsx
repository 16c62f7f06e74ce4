import Link from "next/link";
import { useDeliveries } from "@/components/data/settings";
import type { AnyStatus } from "@/components/status/looks";
import { StatusIcon } from "@/components/status/status";
import { Moment } from "@/components/ui/time";
import type { Delivery } from "@/lib/board/webhook";
import { Listing, ShowOlder } from "../listing";

const STATES: Record<Delivery["state"], { label: string; like: AnyStatus }> = {
  pending: { label: "On its way to", like: "running" },
  delivered: { label: "Delivered to", like: "done" },
  failed: { label: "Not delivered to", like: "failed" },
};

export function Deliveries() {
  const history = useDeliveries();
  if (history.data?.length === 0) return null;
  return (
    <section className="space-y-2 pt-2">
      <h2 className="font-semibold text-lg">Deliveries</h2>
      <Listing label="Deliveries" query={history} empty={null}>
        {(delivery) => <DeliveryRow key={delivery.id} delivery={delivery} />}
      </Listing>
      <ShowOlder history={history} />
    </section>
  );
}

function DeliveryRow({
  delivery: { webhook, notice, state, tries, error, createdAt, nextAt },
}: {
  delivery: Delivery;
}) {
  const { label, like } = STATES[state];
  return (
    <li className="flex gap-2.5 px-3 py-2.5 *:first:mt-[3px] md:px-4">
      <StatusIcon status={like} decorative />
      <div className="wrap-anywhere min-w-0 flex-1">
        {notice.swarmId ? (
          <Link
            prefetch={false}
            href={notice.path}
            className="underline decoration-line-strong underline-offset-2 hover:decoration-current"
          >
            {notice.text}
          </Link>
        ) : (
          <p>{notice.text}</p>
        )}
        <p className="text-faint text-sm">
          {label} {webhook} · <Moment at={createdAt} />
          {tries > 1 && ` · ${tries} tries`}
          {tries > 0 && nextAt !== null && (
            <>
              {" "}
              · next try <Moment at={nextAt} />
            </>
          )}
        </p>
        {error && <p className="text-red text-sm">{error}</p>}
      </div>
    </li>
  );
}
