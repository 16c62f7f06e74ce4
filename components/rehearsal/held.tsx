import { ActionButton } from "@/components/actions/perform";
import { editingChecks, rehearsingAgain, waiving } from "@/components/actions/rehearsal-actions";
import { useSwarm } from "@/components/data/swarms";
import { Failure } from "@/components/transcript/failure";

/** What failed on the base, and the three ways on. */
export function HeldRehearsal({ swarmId }: { swarmId: string }) {
  const { data: swarm, error } = useSwarm(swarmId);
  if (!swarm) return <p className="min-h-24 text-faint">{error?.message ?? "Reading…"}</p>;
  const failures = swarm.rehearsal?.results.filter(({ holds }) => holds) ?? [];
  return (
    <>
      {failures.map(({ role, command, error }) => (
        <Failure key={`${role} ${command}`} text={error ?? ""} />
      ))}
      <div className="flex flex-wrap items-center gap-2 pt-0.5 empty:hidden">
        <ActionButton action={editingChecks(swarmId, "Edit setup")} variant="primary" />
        <ActionButton action={rehearsingAgain(swarmId)} />
        {swarm.status !== "paused" && <ActionButton action={waiving(swarmId)} />}
      </div>
    </>
  );
}
