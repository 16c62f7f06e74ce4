import { MessageSquare } from "lucide-react";
import { useMe } from "@/components/data/me";
import { describeActor, ROLE_LOOKS } from "@/components/status/actors";
import type { Actor } from "@/lib/board/event";

/** What an agent was told, and by whom if that is known. */
export function Feedback({ from, text }: { from: Actor | undefined; text: string }) {
  const me = useMe().data?.actor;
  const Icon = from ? ROLE_LOOKS[from.role].icon : MessageSquare;
  return (
    <div className="my-2 rounded-md border border-accent/25 bg-accent/6 px-2.5 py-1.5 text-base">
      <p className="flex items-center gap-1.5 font-medium text-accent text-sm">
        <Icon />
        {from ? `From ${describeActor(from, me)}` : "The agent was told"}
      </p>
      <p className="wrap-anywhere whitespace-pre-wrap">{text.trim()}</p>
    </div>
  );
}
