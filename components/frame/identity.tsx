import { useMe } from "@/components/data/me";
import { ROLE_LOOKS } from "@/components/status/actors";
import { OWNER } from "@/lib/board/event";
import { list } from "@/lib/board/words";

/** Whose token this browser holds, unless it is the owner's own. */
export function Identity() {
  const me = useMe().data;
  if (!me || me.actor.name === OWNER.name) return null;
  const { label, icon: Icon } = ROLE_LOOKS[me.actor.role];
  const limits = [me.scope.boards, me.scope.profiles].flatMap((names) => names ?? []);
  return (
    <div className="mt-2 flex items-center gap-2 rounded-lg border bg-raised px-2 py-1.5 shadow-card">
      <span className="grid size-7 shrink-0 place-items-center rounded-full bg-accent/10 text-accent">
        <Icon />
      </span>
      <div className="min-w-0 text-sm">
        <p title={me.actor.name} className="truncate text-soft">
          Signed in as <span className="font-medium text-ink">{me.actor.name}</span>
        </p>
        <p className="wrap-anywhere text-faint">{limits.length > 0 ? `${label}, limited to ${list(limits)}` : label}</p>
      </div>
    </div>
  );
}
