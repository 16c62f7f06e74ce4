import clsx from "clsx";
import { FLAG_ICONS, isGrave } from "@/components/status/flags";
import { Failure } from "@/components/transcript/failure";
import { WithCode } from "@/components/ui/code";
import { withNothingHidden } from "@/components/ui/text";
import { FLAGS, type Flag } from "@/lib/board/flag";

/** Each flag's name, and exactly what is in doubt. */
export function FlagList({ flags }: { flags: Flag[] }) {
  return (
    <ul className="space-y-2.5">
      {flags.map((flag) => {
        const Icon = FLAG_ICONS[flag.kind];
        return (
          <li key={`${flag.kind} ${flag.text}`} className="space-y-1 text-ink">
            <p
              className={clsx(
                "flex items-center gap-1.5 font-medium text-sm",
                isGrave(flag) ? "text-amber" : "text-soft",
              )}
            >
              <Icon />
              {FLAGS[flag.kind].label}
            </p>
            <FlagText flag={flag} />
          </li>
        );
      })}
    </ul>
  );
}

export function FlagText({ flag: { kind, text } }: { flag: Flag }) {
  if (kind === "broken") return <Failure text={text} />;
  return (
    <p className="wrap-anywhere whitespace-pre-wrap">
      <WithCode>{withNothingHidden(text)}</WithCode>
    </p>
  );
}
