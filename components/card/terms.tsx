import { Code } from "@/components/ui/code";
import { DataTree, Row, Rows } from "@/components/ui/data-tree";
import type { CardDetail } from "@/lib/contract/views";
import { Section } from "./section";

/** What a card's handoff must pass before the card is done. */
export function Terms({ card: { owns, output, review, resolvedProfile } }: { card: CardDetail }) {
  const check = resolvedProfile?.check;
  if (!owns && !output && !check && !review) return null;
  return (
    <Section title="Held to">
      <Rows>
        {owns && (
          <Row label="Its files">
            <span className="flex flex-wrap gap-1">
              {owns.length === 0 ? "None: it may change no file" : owns.map((glob) => <Code key={glob}>{glob}</Code>)}
            </span>
          </Row>
        )}
        {output && (
          <Row label="Its data">
            <DataTree value={output} />
          </Row>
        )}
        {check && (
          <Row label="Check">
            <Code>{check}</Code>
          </Row>
        )}
        {review && <Row label="Review">{review === true ? "By a person" : `By ${review}`}</Row>}
      </Rows>
    </Section>
  );
}
