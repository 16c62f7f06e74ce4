import { describeCost } from "@/components/status/usage";
import { Row, Rows } from "@/components/ui/data-tree";
import { Meter } from "@/components/ui/progress";
import { count } from "@/lib/board/words";
import { type Limit, limitsOf, type Spender } from "./limits";

const NEARLY_SPENT = 0.8;

/** All that was metered, and how much of each limit it leaves. */
export function Spending({ spender }: { spender: Spender }) {
  const { inputTokens, outputTokens, cachedTokens, usd } = spender.usage;
  const limits = limitsOf(spender);
  return (
    <Rows>
      {(inputTokens + outputTokens > 0 || usd !== null) && (
        <>
          <Row label="Input">
            {count(inputTokens, "token")}
            {cachedTokens > 0 && `, of which ${cachedTokens.toLocaleString("en")} cached`}
          </Row>
          <Row label="Output">{count(outputTokens, "token")}</Row>
          <Row label="Cost">
            <span className="block first-letter:uppercase">{describeCost(spender.usage) ?? "Unknown"}</span>
          </Row>
        </>
      )}
      <Row label="Budget">
        {limits.length === 0 && "No limit"}
        {limits.map((limit) => (
          <span key={limit.unit} className="flex items-center justify-between gap-3">
            {limit.text}
            <LimitMeter limit={limit} className="w-24 shrink-0" />
          </span>
        ))}
        {cachedTokens > 0 && spender.budget.tokens !== null && (
          <span className="text-faint">Cached tokens do not count.</span>
        )}
      </Row>
    </Rows>
  );
}

export function LimitMeter({ limit: { fraction }, className }: { limit: Limit; className: string }) {
  return <Meter fraction={fraction} tone={fraction >= NEARLY_SPENT ? "amber" : "blue"} className={className} />;
}
