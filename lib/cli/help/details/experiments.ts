import { FEWEST_TRIALS } from "../../../features/experiments/statistics/verdict";
import { type Details, exitCodes } from "./shared";

export const EXPERIMENTS: Details = {
  "muster compare": [
    "Trials run one at a time, in rounds, and a different variant goes first in each round. Each trial is a swarm on the board `experiments`, with a fresh workspace under `experiments` in the home. The profiles are frozen at the start. Experiments also run one at a time, oldest first, and one that waits says why.",
    "A trial that times out or stops for a person is cancelled, and judged as it stands. If git cannot merge a trial's worktrees for the judge, the experiment stops and says why. If you pause, cancel, edit, steer or comment on a trial's swarm, that trial does not count: the experiment pauses, and the trial runs afresh when you resume.",
    "Ctrl-C pauses the experiment, and the same command resumes it. Only the interrupted trial runs again. If a profile, a named check, a template or a file that it uses has changed, the command names the change and starts a new experiment instead. `muster resume ID` carries on the old one with the files and profiles that it began with.",
    "Each figure is a mean over all trials, failures included, with a 95% interval: Wilson's for success, and Student's over the rounds' means for the rest. Against the single agent, overhead is (turns − its turns) / its turns, and efficiency is success / (turns / its turns). In the CSV, trials of round 0 were cancelled on purpose to see whether any process is left, and count towards no other figure.",
    `The verdict compares each variant with the single agent, or else with the first variant, by Newcombe's or Welch's interval with Bonferroni's correction. It needs every trial to be in, and at least ${FEWEST_TRIALS} of each variant. "No detectable difference" does not mean that there is none, since a few trials show only large differences.`,
    "You get a warning in these cases:",
    [
      "The variants differ in more than `varies` says or, without it, in more than one thing.",
      "Limits or endpoints changed between trials, or a fallback model was used.",
      "Trials timed out, stopped for a person or were thrown away, or none passed.",
      "The winner succeeded less often than the variant that it beat.",
      "The profiles of an unfinished experiment are out of date.",
    ],
    exitCodes({
      done: "Every trial is in, whatever the verdict.",
      failed: "The experiment failed or was cancelled.",
      unfinished: "It is paused.",
    }),
  ],
};
