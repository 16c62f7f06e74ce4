import { names, percent, seconds, terms } from "../../../board/prose";
import { TOLERANCE } from "../../../features/forecast/simulation/what-if";
import { LEAST_LEFT, LEAST_SECONDS } from "../../../features/forecast/situation";
import { SHARED_BY } from "../../../plan/rehearsal";
import { type Details, exitCodes } from "./shared";

export const FORECASTS: Details = {
  "muster plan": [
    `The forecast runs the real scheduler on a virtual clock, under the limits of the plan and the config. It assumes that every card succeeds, that people answer at once, that no other swarm takes workers, and that no limit on endpoints or tools slows a card. No card takes less than ${seconds(LEAST_SECONDS)}. A plan whose cards have no profile is forecast with a warning, though it cannot run.`,
    terms("Figure", "Meaning", {
      Time: "The time from now to the finish.",
      "Critical path": "The chain of cards that would still hold up the finish with unlimited workers.",
      "Lower bound":
        "The critical path, or the work divided by the workers if that is longer. No order of starting can beat it.",
      "Useful workers": `More workers than this would save under ${percent(TOLERANCE)}.`,
      Cost: "The least and the most that such cards cost before, with their children. It is unknown if any card has no history.",
      Bounds: "The limits that would apply to workers, attempts, time, turns, spending, reviews and delegation.",
    }),
    "A card's duration comes from its `estimate`, else from its own history, else from its profile's, and is otherwise a guess, which comes with a warning. The forecast says how many came from each.",
    'A card with `bestOf` counts as its candidates, and then a judge, `KEY-judge`, if a profile reviews it. A card with `each` counts as one card for each item. Until its list is known it counts as one item, the figures read "at least", the JSON has `atLeast`, and only the swarm\'s budget caps the cost. The `estimate` and `budget` of such a card are those of one item or candidate.',
    `Muster finds advice by forecasting again with one change, and gives it if it saves over ${percent(TOLERANCE)}. With some thousands of cards it does not try every change, and says so.`,
    names("Advice", "What it finds, and what applying it does", {
      barrier:
        "A barrier holds cards whose `after` is met sooner. Applying it sets `barrier: false`. A phase with a gate is never changed.",
      sequence: "A sequential phase holds such cards. Applying it makes the phase parallel.",
      limit:
        "A limit on workers slows the swarm. Applying it raises the limit, unless the config or `--workers` set it.",
      waves:
        "A parent delegated in waves that could have been one batch. You have to plan those tasks as cards yourself.",
    }),
    "A card with no `after` gets its inputs from its place in the plan, so `--apply` spells them out for it. A YAML file keeps its comments, though its spacing may change. The file is left alone if the part to change is shared through an anchor.",
    `\`--rehearse\` runs the setup, the checks of the plan and its profiles, and any check that ${SHARED_BY} or more cards share. It stores nothing, forecasts with the times that it measured, and adds \`rehearsal\` to the JSON. Only the owner may use it. A card's check that runs and fails is only reported, because the cards may be there to make it pass.`,
    exitCodes({
      done: "The plan is sound.",
      failed: "With `--rehearse`, the setup or the plan's check failed, or a check could not start.",
      badInput: "The plan has faults. Each is printed with its line.",
    }),
  ],
  "muster forecast": [
    "It works as `muster plan` does, and also learns from the swarm itself. A card with no estimate and no history of its own takes the median of the done cards with the same phase, parent and profile, or else with the same profile. That does not change the order of the queue.",
    `A running card that has passed its expected time is given another ${percent(LEAST_LEFT)} of it. Cards that a failed, cancelled or draft card holds up are left out, and a warning names them.`,
    "After a rehearsal, the measured times of the setup and the checks are added to each estimate or guess. The rehearsal itself and the final check of the branch are not counted.",
  ],
};
