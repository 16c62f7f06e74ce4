import { Code } from "@/components/ui/code";
import { DataTree, Row, Rows } from "@/components/ui/data-tree";
import type { CardDetail, SwarmResult } from "@/lib/contract/views";
import { Section } from "./section";

/** What a card's handoff must pass before the card is done. */
export function Terms({ card, swarm }: { card: CardDetail; swarm?: SwarmResult }) {
  const { owns, output, review } = card;
  const checks = [...new Set([card.resolvedProfile?.check ?? [], swarm?.check ?? []].flat())];
  const protect = [...new Set([...(swarm?.protect ?? []), ...(card.protect ?? [])])];
  if (!owns && !output && !review && checks.length + protect.length === 0) return null;
  return (
    <Section title="Held to">
      <Rows>
        {owns && (
          <Row label="Its files">{owns.length === 0 ? "None: it may change no file" : <Codes items={owns} />}</Row>
        )}
        {protect.length > 0 && (
          <Row label="Protected">
            <Codes items={protect} />
          </Row>
        )}
        {output && (
          <Row label="Its data">
            <DataTree value={output} />
          </Row>
        )}
        {checks.length > 0 && (
          <Row label={checks.length > 1 ? "Checks" : "Check"}>
            <Codes items={checks} />
          </Row>
        )}
        {review && (
          <Row label={card.bestOf ? "Choice" : "Review"}>{review === true ? "By a person" : `By ${review}`}</Row>
        )}
      </Rows>
    </Section>
  );
}

function Codes({ items }: { items: string[] }) {
  return (
    <span className="flex flex-wrap gap-1">
      {items.map((item) => (
        <Code key={item}>{item}</Code>
      ))}
    </span>
  );
}
