import type { Design, Trial } from "../../../board/experiment";
import type { VariantResult } from "../../../contract/experiments";
import { meanOf, shareOf } from "./intervals";

type Figure = "seconds" | "tokens" | "usd" | "turns" | "promptReuse" | "overlap" | "peakMemoryBytes";

export function measuredOf(variant: string, trials: Trial[]): Trial[] {
  return trials.filter((trial) => trial.variant === variant && trial.round > 0);
}

/**
 * One value for each round: its mean over the tasks. Tasks differ from one another far more than variants do, and that
 * must not pass for noise. A single unknown makes it unknown.
 */
export function byRound(trials: Trial[], figure: Figure): number[] | null {
  if (trials.length === 0 || trials.some((trial) => trial[figure] === null)) return null;
  return [...new Set(trials.map(({ round }) => round))].map((round) => {
    const values = trials.flatMap((trial) => (trial.round === round ? (trial[figure] ?? 0) : []));
    return values.reduce((total, value) => total + value, 0) / values.length;
  });
}

export function summarize({ variants }: Pick<Design, "variants">, trials: Trial[]): VariantResult[] {
  const single = variants.find((variant) => variant.single);
  const itsTurns = single && byRound(measuredOf(single.name, trials), "turns");
  const unit = itsTurns && meanOf(itsTurns).value;
  return variants.map(({ name }) => {
    const own = measuredOf(name, trials);
    const mean = (figure: Figure, most?: number) => {
      const values = byRound(own, figure);
      return values && meanOf(values, most);
    };
    const success = own.length > 0 ? shareOf(own.map((trial) => trial.success)) : null;
    const turns = mean("turns");
    const relative = unit && turns?.value ? turns.value / unit : null;
    const cancels = trials.flatMap(({ variant, cancelledCleanly }) =>
      variant === name ? (cancelledCleanly ?? []) : [],
    );
    return {
      name,
      trials: own.length,
      success,
      seconds: mean("seconds"),
      tokens: mean("tokens"),
      usd: mean("usd"),
      turns,
      promptReuse: mean("promptReuse", 1),
      overlap: mean("overlap", 1),
      peakMemoryBytes: mean("peakMemoryBytes"),
      cancelledCleanly: cancels.length > 0 ? cancels.every(Boolean) : null,
      overhead: relative && relative - 1,
      efficiency: relative && success && success.value / relative,
    };
  });
}
