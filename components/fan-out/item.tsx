import { Section } from "@/components/card/section";
import { Clamp } from "@/components/ui/clamp";
import { CodeBlock } from "@/components/ui/code";
import { DataTree } from "@/components/ui/data-tree";
import { withNothingHidden } from "@/components/ui/text";
import type { CardDetail } from "@/lib/contract/views";

/** What one child of a card with `each` works on. Its title has only the start of that. */
export function Item({ card: { role, item } }: { card: CardDetail }) {
  if (role !== "item") return null;
  return (
    <Section title="Item">
      <Clamp short>
        {typeof item === "string" ? (
          <CodeBlock>{withNothingHidden(item)}</CodeBlock>
        ) : (
          <div className="rounded-md border px-2.5 py-2">
            <DataTree value={item} />
          </div>
        )}
      </Clamp>
    </Section>
  );
}
