import clsx from "clsx";
import { TONES } from "@/components/ui/tone";
import { type AnyStatus, LOOKS } from "./looks";

export function StatusIcon({ status, decorative }: { status: AnyStatus; decorative?: boolean }) {
  const { icon: Icon, label, tone } = LOOKS[status];
  return (
    <Icon
      className={clsx("stroke-vivid", TONES[tone])}
      strokeWidth={2.25}
      {...(!decorative && { role: "img", "aria-label": label })}
    />
  );
}

export function StatusBadge({ status, compact }: { status: AnyStatus; compact?: boolean }) {
  const { label, tone } = LOOKS[status];
  return (
    <span
      role="status"
      className={clsx(
        "inline-flex h-5.5 shrink-0 items-center gap-1 rounded-full bg-current/8 px-1 font-medium text-sm",
        TONES[tone],
      )}
    >
      <StatusIcon status={status} decorative />
      <span className={clsx("pr-1", compact && "max-sm:sr-only")}>{label}</span>
    </span>
  );
}
