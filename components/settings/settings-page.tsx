import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Allowed } from "@/components/actions/allowed";
import { NavLink } from "@/components/frame/nav-link";
import { Page } from "@/components/navigation/page";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { EmptyState } from "@/components/ui/empty-state";
import { type Section, useSections } from "./sections";

interface SettingsPageProps {
  section: Section;
  /** What the section is for, in a sentence. */
  about: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function SettingsPage({ section, about, actions, children }: SettingsPageProps) {
  const closed = <EmptyState icon={Lock} title="This section is the owner’s" text="Your token does not reach it." />;
  return (
    <Page title="Settings">
      <div className="flex min-h-0 flex-1 max-md:flex-col">
        <Sections current={section} />
        <Allowed to={section.needs} otherwise={closed}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div tabIndex={0} className="relative min-w-0 flex-1 overflow-y-auto p-3 -outline-offset-2 md:p-6">
            <div className="mx-auto max-w-3xl space-y-4">
              <div className="flex flex-wrap items-start gap-x-6 gap-y-3">
                <div className="min-w-60 flex-1 space-y-0.5">
                  <h2 className="font-semibold text-xl tracking-tight">{section.label}</h2>
                  <p className="text-pretty text-soft">{about}</p>
                </div>
                <div className="flex gap-2 empty:hidden">{actions}</div>
              </div>
              {children}
            </div>
          </div>
        </Allowed>
      </div>
    </Page>
  );
}

function Sections({ current }: { current: Section }) {
  const board = useBoard().name;
  return (
    <nav
      aria-label="Settings"
      className="flex shrink-0 gap-px whitespace-nowrap p-2 max-md:overflow-x-auto max-md:border-b md:w-48 md:flex-col md:border-r md:pt-3"
    >
      {useSections().map(({ slug, label, icon: Icon }) => (
        <NavLink
          key={slug}
          ref={slug === current.slug ? reveal : undefined}
          href={routes.settings(board, slug)}
          current={slug === current.slug}
        >
          <Icon /> {label}
        </NavLink>
      ))}
    </nav>
  );
}

function reveal(link: HTMLElement | null) {
  link?.scrollIntoView({ inline: "center", block: "nearest" });
}
