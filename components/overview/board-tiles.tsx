import { History, SquareKanban } from "lucide-react";
import Link from "next/link";
import { routes } from "@/components/navigation/routes";
import { StatusIcon } from "@/components/status/status";
import type { Overview } from "@/lib/contract/overview";

export function BoardTiles({ boards }: Pick<Overview, "boards">) {
  return (
    <ul aria-label="Boards" className="grid grid-cols-[repeat(auto-fit,minmax(10rem,1fr))] gap-2 md:gap-5">
      {boards.map(({ name, needs, underWay, ended }) => (
        <li key={name}>
          <Link
            prefetch={false}
            href={routes.home(name)}
            className="block h-full space-y-1.5 rounded-xl border bg-raised px-4 py-3 shadow-card hover:border-line-strong"
          >
            <span className="flex items-center gap-2 font-semibold">
              <SquareKanban className="text-faint" />
              <span className="truncate">{name}</span>
            </span>
            <span className="flex flex-wrap gap-x-3 gap-y-1 text-sm text-soft *:flex *:items-center *:gap-1">
              {needs > 0 && (
                <span>
                  <StatusIcon status="needs_you" decorative /> {needs} for you
                </span>
              )}
              {underWay > 0 && (
                <span>
                  <StatusIcon status="running" decorative /> {underWay} under way
                </span>
              )}
              {ended > 0 && (
                <span>
                  <History className="text-faint" /> {ended} ended
                </span>
              )}
              {needs + underWay + ended === 0 && <span className="text-faint">Nothing new</span>}
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
