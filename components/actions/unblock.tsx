import type { ReactNode } from "react";
import { RaiseCardBudget, RaiseSwarmBudget } from "@/components/budget/raise";
import type { Block } from "@/components/status/needs";
import { CodeBlock } from "@/components/ui/code";
import { Prose } from "@/components/ui/prose";
import { withNothingHidden } from "@/components/ui/text";
import { verdicts } from "./agent-actions";
import { AnswerBox } from "./answer-box";
import { retrial } from "./card-actions";
import { ActionButton } from "./perform";

/** What a blocked card asks, and the means to give it. Its children stand beside its buttons. */
export function Unblock({ block, children }: { block: Block; children?: ReactNode }) {
  switch (block.kind) {
    case "question":
      return (
        <>
          <Prose>{block.text}</Prose>
          <AnswerBox cardId={block.cardId}>{children}</AnswerBox>
        </>
      );
    case "permission":
      return (
        <>
          <p>The agent asks to do this:</p>
          <CodeBlock>{withNothingHidden(block.text)}</CodeBlock>
          <div className="flex flex-wrap gap-2">
            <Verdicts cardId={block.cardId} action={block.text} />
            {children}
          </div>
        </>
      );
    case "budget":
      return (
        <>
          <p>{block.text}</p>
          {block.cardId ? (
            <RaiseCardBudget id={block.cardId}>{children}</RaiseCardBudget>
          ) : (
            <RaiseSwarmBudget id={block.swarmId}>{children}</RaiseSwarmBudget>
          )}
        </>
      );
    case "attention":
      return (
        <>
          <Prose>{block.text}</Prose>
          <div className="flex flex-wrap gap-2">
            <ActionButton action={retrial(block.cardId)} variant="primary" />
            {children}
          </div>
        </>
      );
  }
}

export function Verdicts({ cardId, action }: { cardId: string; action: string }) {
  const { allow, deny } = verdicts(cardId, action);
  return (
    <>
      <ActionButton action={allow} variant="primary" />
      <ActionButton action={deny} />
    </>
  );
}
