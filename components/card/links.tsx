import { Unlink } from "lucide-react";
import { useMay } from "@/components/data/me";
import { useVerb } from "@/components/data/verbs";
import { openCard } from "@/components/navigation/params";
import { StatusIcon } from "@/components/status/status";
import { IconButton } from "@/components/ui/button";
import type { CardDetail } from "@/lib/contract/views";
import { LinkPicker } from "./link-picker";
import { LIST_ROW, Section, ShortList } from "./section";

/** Shown while the card has yet to start. Once it has, its inputs say the same and more. */
export function Prerequisites({ card }: { card: CardDetail }) {
  const { mutate } = useVerb();
  const may = useMay();
  const waiting = card.status === "draft" || card.status === "queued";
  const linkable = waiting && may("linkCard");
  if (!linkable && (card.prerequisites.length === 0 || (!waiting && card.runs.length > 0))) return null;
  return (
    <Section title="Waits for">
      <ShortList items={card.prerequisites} keyOf={(link) => link.id}>
        {(link) => (
          <div className="flex items-center">
            <CardLink link={link} />
            {waiting && may("unlinkCard") && (
              <IconButton
                label={`Stop waiting for ${link.key}`}
                icon={Unlink}
                className="mx-0.5"
                onClick={() => mutate({ name: "unlinkCard", input: { id: card.id, after: link.id } })}
              />
            )}
          </div>
        )}
      </ShortList>
      {linkable && <LinkPicker card={card} />}
    </Section>
  );
}

export function Dependents({ card }: { card: CardDetail }) {
  if (card.dependents.length === 0) return null;
  return (
    <Section title="Hands off to">
      <ShortList items={card.dependents} keyOf={(link) => link.id}>
        {(link) => <CardLink link={link} />}
      </ShortList>
    </Section>
  );
}

function CardLink({ link }: { link: CardDetail["dependents"][number] }) {
  return (
    <button type="button" className={LIST_ROW} onClick={() => openCard(link.id)}>
      <StatusIcon status={link.status} />
      <span className="max-w-1/2 shrink-0 truncate font-mono">{link.key}</span>
      <span className="truncate text-soft">{link.title}</span>
    </button>
  );
}
