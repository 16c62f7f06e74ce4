import { useId, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Moment } from "@/components/ui/time";
import { checkTiming, nextTimes } from "@/lib/board/cron";
import { runtimeZone } from "@/lib/board/time-zone";
import type { ScheduleView } from "@/lib/contract/schedules";
import { RHYTHMS } from "./rhythms";

const TIMES_SHOWN = 4;

export function TimingFields({ schedule }: { schedule?: ScheduleView }) {
  const [cron, setCron] = useState(schedule?.cron ?? "0 2 * * *");
  const [timeZone, setTimeZone] = useState(schedule?.timeZone ?? runtimeZone() ?? "");
  const zones = useId();
  return (
    <div className="space-y-2">
      <div className="flex gap-3">
        <Field label="Cron expression">
          <Input name="cron" required spellCheck={false} value={cron} onText={setCron} />
        </Field>
        <Field label="Time zone">
          <Input name="timeZone" required list={zones} value={timeZone} onText={setTimeZone} />
        </Field>
      </div>
      <datalist id={zones}>
        {Intl.supportedValuesOf("timeZone").map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
      <div className="flex flex-wrap gap-1.5">
        {[...RHYTHMS].map(([expression, words]) => (
          <Button
            key={words}
            aria-pressed={expression === cron}
            className="aria-pressed:border-accent aria-pressed:text-accent"
            onClick={() => setCron(expression)}
          >
            {words}
          </Button>
        ))}
      </div>
      <Preview cron={cron.trim()} timeZone={timeZone.trim()} />
    </div>
  );
}

/** Worked out by the code that will fire the schedule, so the two cannot differ. */
function Preview(timing: Pick<ScheduleView, "cron" | "timeZone">) {
  const now = Date.now();
  const [fault] = checkTiming(timing, now);
  return (
    <section
      aria-label="Next times"
      aria-live="polite"
      className="min-h-19 rounded-lg border bg-well px-3 py-2 text-sm"
    >
      <h3 className="mb-1 font-medium text-soft">Next times</h3>
      {fault ? (
        <p className="wrap-anywhere text-red">{fault.message}</p>
      ) : (
        <ol className="gap-3 sm:columns-2">
          {nextTimes(timing, now, TIMES_SHOWN).map((at) => (
            <li key={at}>
              <Moment at={at} timeZone={timing.timeZone} />
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
