import clsx from "clsx";
import { useEdit } from "@/components/data/editing";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { CONTROL } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { useDraft } from "@/components/ui/use-draft";
import type { CardView, PhaseView, SwarmResult } from "@/lib/contract/views";

const LIST_MARK = /^\s*(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?/;

interface AddCardsProps {
  swarm: SwarmResult;
  phase: PhaseView;
  cards: CardView[];
  onTyping: (typing: boolean) => void;
}

/** Enter adds a card, and pasted lines add one each. In a swarm that has started they are drafts, to be queued when ready. */
export function AddCards({ swarm, phase, cards, onTyping }: AddCardsProps) {
  const edit = useEdit(swarm.id);
  const { text, setText, prepend } = useDraft(`plan ${phase.id}`);
  const profiles = useProfilesHere(swarm.id).data ?? [];
  const profile = cards.at(-1)?.profile ?? (profiles.length === 1 ? profiles[0]?.name : undefined) ?? undefined;

  function add(lines: string) {
    const prompts = lines.split(/\r\n?|\n/).flatMap((line) => line.replace(LIST_MARK, "").trim() || []);
    setText("");
    edit.mutate(async (api) => {
      for (const [index, prompt] of prompts.entries()) {
        await api
          .addCard({ id: swarm.id, card: { prompt, profile, phase: phase.name }, draft: true })
          .catch((error) => {
            prepend(prompts.slice(index).join("\n"));
            throw error;
          });
      }
    });
  }

  return (
    <Form onSend={() => add(text)}>
      <textarea
        aria-label={`Add a card to ${phase.name}`}
        placeholder={cards.length > 0 ? "Add a card" : "Type a card, or paste a list"}
        value={text}
        rows={1}
        // It grows to hold the lines of a list that could not be added.
        className={clsx(CONTROL, "field-sizing-content max-h-40 min-h-8 resize-none py-1")}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          event.currentTarget.form?.requestSubmit();
        }}
        onFocus={() => onTyping(true)}
        onBlur={() => onTyping(false)}
        onPaste={(event) => {
          const pasted = event.clipboardData.getData("text");
          if (!/[\r\n]/.test(pasted.trim())) return;
          event.preventDefault();
          add(`${text}\n${pasted}`);
        }}
      />
    </Form>
  );
}
