import { milliseconds, names, terms } from "../../../board/prose";
import { GRACE_MS } from "../../../features/schedules/fire";
import { CORRECTION_MS } from "../../../features/schedules/timetable";
import { type Details, exitCodes } from "./shared";

export const AUTOMATION: Details = {
  "muster plans save": [
    "Muster keeps a copy with its board and directory fixed, so save it again after you edit the file. Each start checks the copy against the config of that moment. You get a warning about any schedule whose inputs no longer fit.",
    "Only the owner saves a plan. An `agent` token can start it, commands and all, and then owns the swarm. A narrowed token starts only plans that are on its boards and use only its profiles.",
  ],
  "muster plans show": ["The comments of the original file are not kept."],
  "muster plans delete": ["It is refused while a schedule starts the plan. `muster undo` brings the plan back."],
  "muster schedules save": [
    "Schedules fire only while `muster serve` runs. Replacing a schedule keeps its firings and its pause, and `muster undo` brings back the earlier one.",
    "`--cron` has five fields, or is one of `@hourly`, `@daily`, `@weekly`, `@monthly` and `@yearly`. If it gives both a day and a weekday, either is enough. Without `--time-zone`, the zone comes from this machine or `TZ`. If `TZ` names no zone, as a POSIX rule for summer time does not, you must name one.",
    terms("When", "The schedule", {
      "Its last swarm is still running or paused": "Skips the time. With `--overlap allow`, it starts another swarm.",
      "Its last swarm has failed or needs you": "Starts another swarm.",
      "Times passed during an outage, a sleep or a jump of the clock": `Runs once for them all, soon after Muster is back. With \`--missed skip\`, it runs only for a time that is under ${milliseconds(GRACE_MS)} old.`,
      "Times passed while it was paused": "Does not make up for them.",
      "The clock is set back": `Fires no time twice. After a step of over ${milliseconds(CORRECTION_MS)}, it goes by the new clock.`,
      "Daylight saving skips 02:30": "Fires at 03:00, as the clocks change.",
      "Daylight saving repeats 01:30": "Fires the first time only. A schedule that runs every hour goes on doing so.",
    }),
  ],
  "muster schedules show": [
    "If the schedule could not start now, this command and `muster schedules list` say why. That covers its inputs, profiles, models, keys, directory and `muster.yaml`, but not what only git or GitHub could tell.",
    "A firing is committed together with its swarm, so a crash neither loses nor doubles one. In JSON, each has one of these outcomes:",
    names("Outcome", "Meaning", {
      started: "It started a swarm, whose actor has the role `schedule`.",
      overlapped: "It was skipped, and names the swarm that was still running.",
      missed: "Times were skipped, and it gives the first of them.",
      empty: "The plan's `source` had no new issue. It says why any issue was passed over.",
      failed: "The plan could not start, and it says why. The schedule tries again at its next time.",
    }),
  ],
  "muster schedules delete": ["`muster undo` brings the schedule back, with its firings."],
  "muster webhooks test": [
    exitCodes({
      done: "The message arrived.",
      failed: "It did not arrive. A test is tried only once.",
      unfinished: "It is still waiting behind earlier messages.",
    }),
  ],
};
