import { useState } from "react";
import { useVerb } from "@/components/data/verbs";
import { Button } from "@/components/ui/button";
import { submitOnModifiedEnter } from "@/components/ui/dialog";
import { TextArea } from "@/components/ui/field";
import { withModifier } from "@/components/ui/kbd";

export function AnswerBox({ cardId }: { cardId: string }) {
  const [text, setText] = useState("");
  const answer = useVerb();
  const ready = text.trim() !== "" && !answer.isPending;

  return (
    <form
      className="flex w-full flex-col items-end gap-2"
      onKeyDown={submitOnModifiedEnter}
      onSubmit={(event) => {
        event.preventDefault();
        if (ready) answer.mutate({ name: "answerCard", input: { id: cardId, text } }, { onSuccess: () => setText("") });
      }}
    >
      <TextArea
        aria-label="Your answer"
        placeholder="Your answer reaches its next run"
        rows={2}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <Button type="submit" variant="primary" shortcut={withModifier("↵")} disabled={!ready}>
        Answer
      </Button>
    </form>
  );
}
