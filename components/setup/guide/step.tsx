import clsx from "clsx";
import { Check } from "lucide-react";
import type { ReactNode } from "react";

const MARKS = {
  done: "border-transparent bg-accent-solid text-white",
  open: "border-accent text-accent",
  later: "border-line-strong border-dashed text-faint",
};

interface GuideStepProps {
  number: number;
  title: string;
  state: keyof typeof MARKS;
  children: ReactNode;
}

export function GuideStep({ number, title, state, children }: GuideStepProps) {
  return (
    <li className="group/step flex gap-3">
      <div className="flex flex-col items-center">
        <span
          className={clsx(
            "grid size-6 shrink-0 place-items-center rounded-full border font-medium text-sm",
            MARKS[state],
          )}
        >
          {state === "done" ? <Check role="img" aria-label="Done" /> : number}
        </span>
        <span className="my-1 flex-1 border-l group-last/step:hidden" />
      </div>
      <div className="min-w-0 flex-1 space-y-2 pb-7">
        <h2 className={clsx("font-semibold text-lg leading-6", state === "later" && "text-faint")}>{title}</h2>
        {children}
      </div>
    </li>
  );
}
