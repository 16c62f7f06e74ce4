import { count } from "@/lib/board/words";
import { amount, dollars, duration, memory, percent } from "@/lib/contract/report-words";
import type { Report, Spending as Spent } from "@/lib/contract/reports";
import { Facts, Part, Table } from "./part";

const COLUMNS = ["Turns", "Tokens in", "Tokens out", "Cost"];

export function Spending({ report: { measures, profiles, models, largestRun } }: { report: Report }) {
  const { turns, inputTokens, outputTokens, promptReuse, usd, peakBytes, messages } = measures;
  const largest = largestRun ? `Most in one run: ${largestRun.key}` : undefined;
  const talk = messages > 0 ? `${count(messages, "message")} between cards` : undefined;
  return (
    <Part title="Tokens and cost" note={models.length === 0 ? "Muster saw no model request." : talk}>
      <Facts
        facts={[
          ["Cost", dollars(usd), turns ? `in ${count(turns, "model turn")}` : undefined],
          ["Tokens in", amount(inputTokens), promptReuse === null ? undefined : `${percent(promptReuse)} reused`],
          ["Tokens out", amount(outputTokens)],
          ["Peak memory", memory(peakBytes), largest],
        ]}
      />
      {profiles.some(({ name }) => name !== null) && (
        <Table
          columns={["Profile", "Runs", "Time", ...COLUMNS]}
          rows={profiles.map((each) => [
            each.name ?? "Commands",
            amount(each.runs),
            duration(each.seconds),
            ...cells(each),
          ])}
        />
      )}
      <Table
        columns={["Model", "As a fallback", "Prompt reuse", ...COLUMNS]}
        rows={models.map((each) => [
          each.name ?? "",
          amount(each.fallbacks),
          percent(each.promptReuse),
          ...cells(each),
        ])}
      />
    </Part>
  );
}

function cells({ turns, inputTokens, outputTokens, usd }: Spent): string[] {
  return [amount(turns), amount(inputTokens), amount(outputTokens), dollars(usd)];
}
