import type { Design, Measure, Trial } from "../../../board/experiment";
import { list } from "../../../board/words";
import type { ExperimentVerdict } from "../../../contract/experiments";
import { ALPHA, differenceOfMeans, differenceOfShares } from "./intervals";
import { byRound, measuredOf } from "./summary";

/** With fewer, two identical variants differ by chance too often. */
export const FEWEST_TRIALS = 3;

const FIGURES = { time: "seconds", tokens: "tokens", cost: "usd" } as const;

const WORDS: Record<Measure, { better: string; worse: string }> = {
  success: { better: "succeeds more often than", worse: "succeeds less often than" },
  time: { better: "is faster than", worse: "is slower than" },
  tokens: { better: "uses fewer tokens than", worse: "uses more tokens than" },
  cost: { better: "costs less than", worse: "costs more than" },
};

type Comparison = ExperimentVerdict["comparisons"][number];

/**
 * Compares each variant with the single agent, or else with the first variant. The comparisons share the chance of a
 * false alarm.
 */
export function verdictOn(
  { measure, variants, trials: rounds }: Pick<Design, "measure" | "variants" | "trials">,
  trials: Trial[],
): ExperimentVerdict {
  const baseline = (variants.find(({ single }) => single) ?? variants[0])?.name ?? "";
  const others = variants.map(({ name }) => name).filter((name) => name !== baseline);
  const comparisons = others.map((variant): Comparison => {
    const [own, its] = [measuredOf(variant, trials), measuredOf(baseline, trials)];
    const difference = rounds < FEWEST_TRIALS ? null : differenceIn(measure, own, its, ALPHA / others.length);
    if (!difference) return { variant, difference, is: "unknown" };
    if (difference.low <= 0 && difference.high >= 0) return { variant, difference, is: "same" };
    return { variant, difference, is: difference.value > 0 === (measure === "success") ? "better" : "worse" };
  });
  return { baseline, comparisons, ...inWords(comparisons, measure, baseline, rounds) };
}

function differenceIn(measure: Measure, own: Trial[], baseline: Trial[], alpha: number) {
  const outcomes = (trials: Trial[]) => trials.map(({ success }) => success);
  if (measure === "success") return differenceOfShares(outcomes(own), outcomes(baseline), alpha);
  const [values, its] = [byRound(own, FIGURES[measure]), byRound(baseline, FIGURES[measure])];
  return values && its && differenceOfMeans(values, its, alpha);
}

function inWords(
  comparisons: Comparison[],
  measure: Measure,
  baseline: string,
  rounds: number,
): Pick<ExperimentVerdict, "kind" | "text"> {
  if (rounds < FEWEST_TRIALS)
    return { kind: "unknown", text: `No verdict: that takes at least ${FEWEST_TRIALS} trials of each variant.` };
  const those = (is: Comparison["is"]) => comparisons.flatMap((each) => (each.is === is ? `"${each.variant}"` : []));
  const found = (["better", "worse"] as const).flatMap((is) =>
    those(is).map((name) => `${name} ${WORDS[measure][is]} "${baseline}".`),
  );
  const [same, unknown] = [those("same"), those("unknown")];
  const sentences = [
    ...found,
    ...(same.length > 0
      ? [
          `There is no detectable difference in ${measure} between "${baseline}" and ${same.length > 1 ? "any of " : ""}${list(same, 12)}.`,
        ]
      : []),
    ...(unknown.length > 0
      ? [`For ${list(unknown, 12)} there is no verdict, because the ${measure} of some trials is unknown.`]
      : []),
  ];
  return {
    kind: found.length > 0 ? "difference" : same.length > 0 ? "no_difference" : "unknown",
    text: sentences.join(" "),
  };
}
