import { Command } from "cmdk";
import { Link2 } from "lucide-react";
import { useState } from "react";
import { useLinkCard, useLooseCards } from "@/components/data/cards";
import { useSwarm } from "@/components/data/swarms";
import { StatusIcon } from "@/components/status/status";
import { Button } from "@/components/ui/button";
import { CONTROL } from "@/components/ui/field";
import { Popover } from "@/components/ui/popover";
import { matcher } from "@/components/ui/text";
import { Refusal } from "@/lib/board/refusal";
import type { CardDetail, CardView } from "@/lib/contract/views";

const MOST_CHOICES = 30;
const LABEL = "Find the card to wait for";

export function LinkPicker({ card }: { card: CardDetail }) {
  const swarm = useSwarm(card.swarmId).data;
  return (
    <Popover align="start" label="Add a dependency" trigger={<Button icon={Link2}>Add a dependency</Button>}>
      {(close) =>
        swarm?.loose && card.parentId === null ? (
          <LooseChoices card={card} board={swarm.board} onLinked={close} />
        ) : (
          <Choices card={card} among={swarm?.cards} onLinked={close} />
        )
      }
    </Popover>
  );
}

interface ChoicesProps {
  card: CardDetail;
  onLinked: () => void;
}

function LooseChoices({ board, ...props }: ChoicesProps & { board: string }) {
  return <Choices among={useLooseCards(board).data} {...props} />;
}

/** A card that would close a cycle is offered too: the server's refusal spells the cycle out. */
function Choices({ card, among = [], onLinked }: ChoicesProps & { among?: CardView[] }) {
  const [search, setSearch] = useState("");
  const { mutate, error } = useLinkCard();
  const matches = matcher(search);
  const taken = new Set([card.id, ...card.prerequisites.map(({ id }) => id)]);
  const choices = among.filter(
    ({ id, parentId, key, title }) => parentId === card.parentId && !taken.has(id) && matches(key, title),
  );

  return (
    <Command label={LABEL} shouldFilter={false} vimBindings={false} className="space-y-2">
      <Command.Input value={search} onValueChange={setSearch} placeholder={LABEL} className={`${CONTROL} h-8`} />
      {error && (
        <p role="alert" className="wrap-anywhere text-red text-sm">
          {(error instanceof Refusal && error.faults[0]?.message) || error.message}
        </p>
      )}
      <Command.List className="-mx-1.5 -mb-1.5 max-h-56 overflow-y-auto">
        <Command.Empty className="py-4 text-center text-faint">No other card matches.</Command.Empty>
        {choices.slice(0, MOST_CHOICES).map(({ id, key, title, status }) => (
          <Command.Item
            key={id}
            value={id}
            className="flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 aria-selected:bg-hover"
            onSelect={() => mutate({ id: card.id, after: id }, { onSuccess: onLinked })}
          >
            <StatusIcon status={status} />
            <span className="mr-auto truncate">{title}</span>
            <span className="max-w-1/3 shrink-0 truncate font-mono text-soft text-xs">{key}</span>
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  );
}
