import { Check, Stethoscope, X } from "lucide-react";
import { Faults } from "@/components/create/faults";
import { type Noun, useTrial } from "@/components/data/config";
import { LOOKS } from "@/components/status/looks";
import { Callout } from "@/components/ui/callout";
import { printable } from "@/components/ui/text";
import { TONES } from "@/components/ui/tone";
import { count } from "@/lib/board/words";

/** What the latest test of a profile or an endpoint found, if there has been one. */
export function Findings({ noun, name, atOnce }: { noun: Noun; name: string; atOnce?: boolean }) {
  const { data: findings, error, isFetching } = useTrial(noun, name, atOnce);
  if (isFetching) return <Callout role="status" tone="neutral" icon={Stethoscope} heading="Testing…" />;
  if (error || !findings) return <Faults error={error} />;
  const problems = findings.filter(({ ok }) => !ok).length;
  return (
    <Callout
      role="status"
      tone={problems > 0 ? "red" : "green"}
      icon={LOOKS[problems > 0 ? "failed" : "done"].icon}
      heading={problems > 0 ? count(problems, "problem") : "All is well"}
    >
      <ul className="space-y-1 text-sm">
        {findings.map(({ ok, text }, index) => {
          const Mark = ok ? Check : X;
          return (
            <li key={index} className="flex gap-1.5">
              <Mark
                role="img"
                aria-label={ok ? "Fine" : "Problem"}
                className={`mt-0.5 ${TONES[ok ? "green" : "red"]}`}
              />
              <span className="min-w-0 whitespace-pre-wrap">{printable(text)}</span>
            </li>
          );
        })}
      </ul>
    </Callout>
  );
}
