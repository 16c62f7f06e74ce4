import { Chip } from "@/components/ui/chip";
import { Rows } from "@/components/ui/data-tree";
import { describeContext, describePrice, FIGURE_SOURCES, type ModelFacts } from "@/lib/board/model-facts";
import { PROVIDERS } from "@/lib/board/providers";
import { SourcedRow } from "./profile-settings";

/** A model's context and price, and where each came from. */
export function ModelFigures({ facts: { model, provider, context, price } }: { facts: ModelFacts }) {
  return (
    <section aria-label={model} className="space-y-1.5 border-t pt-3">
      <div className="flex items-center gap-2">
        <h3 className="truncate font-medium text-sm">{model}</h3>
        {provider && <Chip className="shrink-0">{PROVIDERS[provider].title}</Chip>}
      </div>
      <Rows>
        <SourcedRow label="Context" source={context ? FIGURE_SOURCES[context.source] : undefined}>
          {context ? describeContext(context.tokens) : "Not known. A local server is asked when a card starts."}
        </SourcedRow>
        <SourcedRow label="Price" source={price ? FIGURE_SOURCES[price.source] : undefined}>
          {price ? describePrice(price) : "Not known, so it does no work under a limit in USD."}
        </SourcedRow>
      </Rows>
    </section>
  );
}
