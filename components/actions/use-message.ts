import { useVerb } from "@/components/data/verbs";
import { submitOnModifiedEnter } from "@/components/ui/form";
import { useDraft } from "@/components/ui/use-draft";

/** A form that sends words to a card or a swarm. They stay in their box until the server has taken them. */
export function useMessage(name: "answerCard" | "steerCard" | "commentCard" | "addNote", id: string, allowed = true) {
  const { text, setText, clear } = useDraft(`${name} ${id}`);
  const { mutate, isPending, isSuccess } = useVerb(({ input }) => "text" in input && clear(String(input.text)));
  const ready = allowed && text.trim() !== "" && !isPending;
  return {
    ready,
    sent: isSuccess && text === "",
    field: { value: text, onText: setText },
    form: { onKeyDown: submitOnModifiedEnter, onSend: () => ready && mutate({ name, input: { id, text } }) },
  };
}
