import type { ReactNode } from "react";
import { RaiseCardBudget, RaiseSwarmBudget } from "@/components/budget/raise";
import { Conflict } from "@/components/review/conflict";
import type { Block } from "@/components/status/needs";
import { CodeBlock } from "@/components/ui/code";
import { Prose } from "@/components/ui/prose";
import { withNothingHidden } from "@/components/ui/text";
import type { OperationName } from "@/lib/contract";
import { verdicts } from "./agent-actions";
import { Allowed } from "./allowed";
import { AnswerBox } from "./answer-box";
import { ActionButton } from "./perform";
import { retrial } from "./retrial";

interface UnblockProps {
  block: Block;
  /** They stand beside its buttons. */
  children?: ReactNode;
}

/** What a blocked card asks, and the means to give it. */
export function Unblock({ block, children }: UnblockProps) {
  return (
    <>
      <Request block={block} />
      <Allowed to={unblockingOf(block)} otherwise={<OwnersToDo>{children}</OwnersToDo>}>
        <Means block={block}>{children}</Means>
      </Allowed>
    </>
  );
}

export function unblockingOf({ kind, cardId }: Block): OperationName {
  const budget = cardId ? "setCardBudget" : "setSwarmBudget";
  if (kind === "attention" || kind === "conflict") return "retryCard";
  return ({ question: "answerCard", permission: "permitCard", budget } as const)[kind];
}

/** Stands in for a remedy that this token may not apply. */
export function OwnersToDo({ children }: { children?: ReactNode }) {
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p className="text-faint text-sm">This one is for the owner.</p>
      {children}
    </div>
  );
}

function Request({ block: { kind, text } }: UnblockProps) {
  if (kind === "conflict") return <Conflict text={text} />;
  if (kind === "budget") return <p>{text}</p>;
  if (kind !== "permission") return <Prose>{text}</Prose>;
  return (
    <>
      <p>The agent asks to do this:</p>
      <CodeBlock>{withNothingHidden(text)}</CodeBlock>
    </>
  );
}

function Means({ block, children }: UnblockProps) {
  switch (block.kind) {
    case "question":
      return <AnswerBox cardId={block.cardId}>{children}</AnswerBox>;
    case "permission":
      return (
        <div className="flex flex-wrap gap-2">
          <PermissionButtons cardId={block.cardId} action={block.text} />
          {children}
        </div>
      );
    case "budget":
      return block.cardId ? (
        <RaiseCardBudget id={block.cardId}>{children}</RaiseCardBudget>
      ) : (
        <RaiseSwarmBudget id={block.swarmId}>{children}</RaiseSwarmBudget>
      );
    case "attention":
    case "conflict":
      return (
        <div className="flex flex-wrap gap-2">
          <ActionButton action={retrial(block.cardId)} variant="primary" />
          {children}
        </div>
      );
  }
}

export function PermissionButtons({ cardId, action }: { cardId: string; action: string }) {
  const { allow, deny } = verdicts(cardId, action);
  return (
    <>
      <ActionButton action={allow} variant="primary" />
      <ActionButton action={deny} />
    </>
  );
}
