import type { ReactNode } from "react";
import { SubmitButton } from "@/components/ui/button";
import { TextArea } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { withModifier } from "@/components/ui/kbd";
import { useMessage } from "./use-message";

/** Its children stand beside its button. */
export function AnswerBox({ cardId, children }: { cardId: string; children?: ReactNode }) {
  const { form, field, ready } = useMessage("answerCard", cardId);
  return (
    <Form className="space-y-2" {...form}>
      <TextArea aria-label="Your answer" placeholder="The agent carries on with your answer" rows={2} {...field} />
      <div className="flex flex-wrap gap-2">
        <SubmitButton label="Answer" shortcut={withModifier("↵")} disabled={!ready} />
        {children}
      </div>
    </Form>
  );
}
