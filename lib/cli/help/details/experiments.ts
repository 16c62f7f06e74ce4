import { see } from "../../../board/prose";
import { type Details, exitCodes } from "./shared";

export const EXPERIMENTS: Details = {
  "muster compare": [
    "Trials run one at a time, in rounds, and a different variant goes first in each round. Each trial is a swarm on the board `experiments`, with a fresh workspace under `experiments` in the home. The profiles are frozen at the start. Experiments also run one at a time, oldest first, and one that waits says why.",
    "A trial that times out or stops for a person is cancelled, and judged as it stands. If git cannot merge a trial's worktrees for the judge, the experiment stops and says why. If you pause, cancel, edit, steer or comment on a trial's swarm, that trial does not count: the experiment pauses, and the trial runs afresh when you resume.",
    "Ctrl-C pauses the experiment, and the same command resumes it. Only the interrupted trial runs again. If a profile, a named check, a template or a file that it uses has changed, the command names the change and starts a new experiment instead. `muster resume ID` carries on the old one with the files and profiles that it began with.",
    "In the CSV, trials of round 0 were cancelled on purpose to see whether any process is left, and count towards no other figure.",
    see("plan", "An experiment"),
    exitCodes({
      done: "Every trial is in, whatever the verdict.",
      failed: "The experiment failed or was cancelled.",
      unfinished: "It is paused.",
    }),
  ],
};
