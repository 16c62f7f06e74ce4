import { KeyRound } from "lucide-react";
import { Code, CodeBlock } from "@/components/ui/code";
import { EmptyState } from "@/components/ui/empty-state";
import { Logo } from "@/components/ui/logo";

export function SignedOut() {
  return (
    <main className="flex h-dvh flex-col bg-page">
      <title>Signed out · Muster</title>
      <h1 className="flex items-center gap-2 p-4 font-semibold text-lg">
        <Logo /> Muster
      </h1>
      <EmptyState
        icon={KeyRound}
        title="This browser is signed out"
        text={
          <>
            Open the link that <Code>muster serve</Code> printed when it started. It looks like this:
          </>
        }
      >
        <CodeBlock>{`${window.location.origin}/?token=…`}</CodeBlock>
        <p className="text-faint text-sm">
          A sign-in link works only once. If yours is used up, ask the owner for another.
        </p>
        <p className="text-faint text-sm">
          The owner’s token is also in the file <Code>token</Code> in Muster’s home, <Code>~/.muster</Code> by default.
        </p>
      </EmptyState>
    </main>
  );
}
