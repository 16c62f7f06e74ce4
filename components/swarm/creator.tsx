import { useLastActor } from "@/components/data/events";
import { ROLE_LOOKS } from "@/components/status/actors";
import { Figure } from "@/components/ui/chip";
import { OWNER } from "@/lib/board/event";
import { shorten } from "@/lib/board/words";

/** Who made a swarm, unless the owner did. */
export function Creator({ swarmId }: { swarmId: string }) {
  const creator = useLastActor("swarm.created", swarmId);
  if (!creator || (creator.role === OWNER.role && creator.name === OWNER.name)) return null;
  const { label, icon } = ROLE_LOOKS[creator.role];
  return (
    <p className="flex max-w-full shrink-0 py-px">
      <Figure icon={icon}>
        <span className="truncate">
          {creator.role === "run" ? (
            "Created by an agent at work"
          ) : (
            <>
              Created by the {label.toLowerCase()}{" "}
              <span className="font-medium text-ink">{shorten(creator.name, 40)}</span>
            </>
          )}
        </span>
      </Figure>
    </p>
  );
}
