import { CalendarClock, CirclePause, Ellipsis, Pause, Pencil, Play, TriangleAlert } from "lucide-react";
import { useState } from "react";
import type { Action } from "@/components/actions/action";
import { deleting } from "@/components/actions/action";
import { Allowed } from "@/components/actions/allowed";
import { ActionButton, usePerform } from "@/components/actions/perform";
import { STAYS_IN_TRASH } from "@/components/actions/trash";
import { IconButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Chip } from "@/components/ui/chip";
import { Code } from "@/components/ui/code";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Moment } from "@/components/ui/time";
import type { ScheduleView } from "@/lib/contract/schedules";
import { Entry } from "../listing";
import { Firings } from "./firings";
import { RHYTHMS } from "./rhythms";
import { ScheduleDialog } from "./schedule-dialog";

export function ScheduleEntry({ schedule }: { schedule: ScheduleView }) {
  const perform = usePerform();
  const [editing, setEditing] = useState(false);
  const { name, plan, cron, timeZone, paused, next, problem } = schedule;
  const { toggle, deletion } = actionsFor(schedule);
  return (
    <Entry
      icon={CalendarClock}
      name={name}
      badges={paused && <Chip icon={CirclePause}>Paused</Chip>}
      summary={
        <>
          <span className="block text-soft">
            Starts {plan} · {RHYTHMS.get(cron) ?? <Code>{cron}</Code>} · {timeZone}
          </span>
          {next[0] === undefined ? (
            "Its times pass until it is resumed"
          ) : (
            <>
              Next on <Moment at={next[0]} timeZone={timeZone} />
            </>
          )}
        </>
      }
      actions={
        <>
          <ActionButton action={toggle} />
          <Allowed to="saveSchedule">
            <Menu trigger={<IconButton label={`More for ${name}`} icon={Ellipsis} />}>
              <MenuItem icon={Pencil} label="Edit" onSelect={() => setEditing(true)} />
              <MenuItem icon={deletion.icon} label={deletion.label} onSelect={() => perform(deletion)} />
            </Menu>
          </Allowed>
        </>
      }
    >
      {problem && (
        <Callout tone="amber" icon={TriangleAlert} heading="It cannot start until this is mended">
          <p className="whitespace-pre-line">{problem}</p>
        </Callout>
      )}
      <Firings schedule={schedule} />
      {editing && <ScheduleDialog schedule={schedule} onClose={() => setEditing(false)} />}
    </Entry>
  );
}

function actionsFor({ name, paused }: ScheduleView): Record<"toggle" | "deletion", Action> {
  const input = { name };
  const consequence = `Its list of firings goes with it. Its plan and its swarms stay. ${STAYS_IN_TRASH}`;
  return {
    toggle: paused
      ? { label: "Resume", icon: Play, verb: { name: "resumeSchedule", input } }
      : { label: "Pause", icon: Pause, verb: { name: "pauseSchedule", input } },
    deletion: deleting({ name: "deleteSchedule", input }, `Delete the schedule “${name}”?`, consequence),
  };
}
