import type { Plan, PlannedCard } from "../../board/plan";
import { badInput, refuseFaults } from "../../board/refusal";
import type { Filling, Template } from "../../board/template";
import { firstLine, shorten } from "../../board/words";
import { shapeOf } from "./shape";

interface BuiltIn extends Pick<Template, "description" | "items"> {
  /** `last` is what its final card has on top of its words. */
  shape(items: string[], last: PlannedCard): Plan;
  /** Its shape when a first card is to find the items, if it has one. */
  finding?(what: string, last: PlannedCard): Plan;
}

const LIST = {
  type: "object",
  properties: { items: { type: "array", items: { type: "string" } } },
  required: ["items"],
};

const LEAD =
  "Reach the goal by leading other workers. Split it into tasks that can be done side by side, and delegate all that you can in one call. " +
  "Do not do their work yourself. Then check what they return, and give the final result.";

const BUILT_IN: Record<string, BuiltIn> = {
  single: {
    description: "One agent does all of it.",
    items: null,
    shape: (_, last) => ({ cards: [{ key: "work", title: "Reach the goal", ...last }] }),
  },
  map: {
    description: "The same job for each item of a list, side by side.",
    items: "The things to do the job for",
    shape: (items, last) => ({
      cards: cardsFor(items, "item", (item) => `Do what the goal asks for this one item:\n\n${item}`).map((card) => ({
        ...card,
        ...last,
      })),
    }),
    finding: (what, last) => ({
      cards: [
        {
          key: "find",
          title: titleOf(`Find ${what}`),
          prompt: `List these as the "items" of your data, and do none of the goal's work:\n\n${what}`,
          output: LIST,
        },
        {
          key: "item",
          title: "Do each item",
          prompt: "Do what the goal asks for your one item.",
          each: "find.items",
          ...last,
        },
      ],
    }),
  },
  research: {
    description: "Workers side by side, then a verifier, then a synthesizer.",
    items: "The questions, or parts of the goal",
    shape(items, last) {
      const workers = cardsFor(
        items,
        "part",
        (item) => `Work out this part of the goal, and say what each claim rests on:\n\n${item}`,
      );
      const verify =
        "Check the claims in your inputs. Say which hold and which do not. If too little holds to reach the goal, fail.";
      const synthesize = "Give the result that the goal asks for, from only those claims that the verifier let stand.";
      const cards = [
        { key: "verify", title: "Verify the findings", prompt: verify },
        {
          key: "synthesize",
          title: "Write up the result",
          prompt: synthesize,
          after: [...keysOf(workers), "verify"],
          ...last,
        },
      ];
      return {
        phases: [
          { name: "Work", cards: workers },
          { name: "Conclude", mode: "sequential", cards },
        ],
      };
    },
  },
  build: {
    description: "A contract first, then its parts built side by side, then an integration check.",
    items: "The parts to build",
    shape(items, last) {
      const parts = items.map((item) => `- ${firstLine(item)}`).join("\n");
      const contract = `Other workers will build these parts at the same time:\n\n${parts}\n\nWrite down, in the workspace, the interfaces between them and which files belong to each. Build none of them.`;
      const integrate =
        "Make sure that the parts work together and reach the goal. Mend what does not fit. If it cannot be mended, fail.";
      return {
        phases: [
          {
            name: "Contract",
            mode: "sequential",
            cards: [{ key: "contract", title: "Write the contract", prompt: contract }],
          },
          {
            name: "Build",
            cards: cardsFor(
              items,
              "part",
              (item) => `Build this part to the contract, with tests, and change no other:\n\n${item}`,
            ),
          },
          { name: "Integrate", cards: [{ key: "integrate", title: "Check the whole", prompt: integrate, ...last }] },
        ],
      };
    },
  },
  orchestrator: {
    description: "One agent splits the goal and delegates. Its profile needs the tool `delegate`.",
    items: null,
    shape: (_, last) => ({ cards: [{ key: "lead", title: "Lead the work", prompt: LEAD, ...last }] }),
  },
  "orchestrator-peers": {
    description: "An orchestrator whose workers may message one another.",
    items: null,
    shape(_, last) {
      const prompt = `${LEAD} Your workers can message one another by key, so give each a key and tell it whose work borders on its own.`;
      return { topology: "hybrid", cards: [{ key: "lead", title: "Lead the work", prompt, ...last }] };
    },
  },
};

export const BUILT_IN_TEMPLATES: Template[] = Object.entries(BUILT_IN).map(([name, template]) => {
  const shape = shapeOf(template.shape(["one", "two", "three"], {}));
  // A leader's workers are in no plan.
  if (isLed(name)) shape.phases.at(-1)?.steps.push({ cards: 0, grows: true });
  return { name, description: template.description, builtIn: true, items: template.items, shape };
});

export function isLed(name: string): boolean {
  return name.startsWith("orchestrator");
}

/** Gives nothing if no built-in template has the name. */
export function fillBuiltIn(
  name: string,
  { goal = "", items: written = [], find = "", profile, check }: Filling,
): Plan | undefined {
  const template = Object.hasOwn(BUILT_IN, name) ? BUILT_IN[name] : undefined;
  if (!template) return undefined;
  const items = written.map((item) => item.trim()).filter(Boolean);
  const lacks = (key: string, what: string) => ({ path: [key], message: `The template "${name}" needs ${what}.` });
  const [what, last] = [find.trim(), check ? { check } : {}];
  const misfit = template.finding
    ? items.length > 0 && 'Give "items" or "find", and not both.'
    : `Only "map" takes "find".`;
  refuseFaults([
    ...(what && misfit ? [{ path: ["find"], message: misfit }] : []),
    ...(goal.trim() ? [] : [lacks("goal", "a goal")]),
    ...(template.items && items.length === 0 && !what
      ? [lacks("items", `items: ${template.items.toLowerCase()}`)]
      : []),
  ]);
  return {
    title: titleOf(goal),
    goal: template.items ? goal : goalWith(goal, items),
    ...(profile && { profile }),
    ...(what ? template.finding?.(what, last) : template.shape(items, last)),
  };
}

/** For a plan that has no card for each item, where they would otherwise be lost. */
export function goalWith(goal: string, items: string[] = []): string {
  return items.length === 0 ? goal : `${goal}\n\n${items.map((item) => `- ${item}`).join("\n")}`;
}

/** Its cards are fixed. A goal or a profile takes the place of its own. */
export function fillSaved(name: string, plan: Plan, { goal, profile, items = [], find, check }: Filling): Plan {
  if (items.length > 0 || find !== undefined || check !== undefined) {
    throw badInput([{ path: [], message: `"${name}" is a saved template, so it takes no items and no check.` }]);
  }
  return { ...(profile ? doneBy(profile, plan) : plan), ...(goal?.trim() && { title: titleOf(goal), goal }) };
}

/** Commands and reviewers stay as they are. A card's `model` was chosen for the profile that it had, and goes with that. */
function doneBy(profile: string, plan: Plan): Plan {
  const reassign = ({ profile: own = plan.profile, model, bestOf, ...card }: PlannedCard): PlannedCard => ({
    ...card,
    ...(model && own === profile && { model }),
    ...(bestOf && { bestOf: Array.isArray(bestOf) ? bestOf.length : bestOf }),
  });
  return { ...plan, profile, phases: plan.phases?.map((phase) => ({ ...phase, cards: phase.cards?.map(reassign) })) };
}

function cardsFor(items: string[], noun: string, promptOf: (item: string) => string): PlannedCard[] {
  return items.map((item, index) => ({ key: `${noun}-${index + 1}`, title: titleOf(item), prompt: promptOf(item) }));
}

function keysOf(cards: PlannedCard[]): string[] {
  return cards.flatMap(({ key }) => key ?? []);
}

function titleOf(text: string): string {
  return shorten(firstLine(text), 100);
}
