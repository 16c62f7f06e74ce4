import { useState } from "react";
import { useMay } from "@/components/data/me";
import { useTemplates } from "@/components/data/planning";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { Field, Options, Select, TextArea } from "@/components/ui/field";
import { useDraft } from "@/components/ui/use-draft";
import { isAgent } from "@/lib/board/profile";
import { Faults } from "../faults";
import { PlaceField } from "../place";
import { useByPlanner } from "./by-planner";
import { useByTemplate } from "./by-template";
import { NoAgent } from "./fields";
import { PLANNER, Shapes } from "./shapes";
import type { OnMade, Setting, Way } from "./way";

export const GOAL_DRAFT = "new swarm goal";

/** A goal, where it is worked on and by whom, and the shape of the work: a template's, or whatever a planner makes. */
export function useFromGoal(setting: Setting, prefersTemplate: boolean, onLeave: () => void): Way {
  const { place, isShown } = setting;
  const mayPlan = useMay()("startPlanning");
  const goal = useDraft(GOAL_DRAFT);
  const { data: templates = [], error } = useTemplates();
  const [shape, setShape] = useState(prefersTemplate || !mayPlan ? undefined : PLANNER);
  const isPlanned = shape === PLANNER;
  const template = isPlanned ? undefined : (templates.find(({ name }) => name === shape) ?? templates[0]);
  const isSaved = template?.builtIn === false;
  const staff = useStaff(isPlanned ? "planner" : isSaved ? "saved" : "built in", place.rested.dir);

  const onMade: OnMade = (swarm) => {
    goal.setText("");
    setting.onMade(swarm);
  };
  const shared = { place, onMade, goal: goal.text, profile: staff.profile };
  const byPlanner = useByPlanner({ ...shared, isShown: isShown && isPlanned }, onLeave);
  const byTemplate = useByTemplate({ ...shared, isShown: isShown && !isPlanned }, template);
  const { submit, actions, fields, outlook, busy } = isPlanned ? byPlanner : byTemplate;

  return {
    submit,
    actions,
    fields: (
      <>
        <Field label="Goal">
          <TextArea
            value={goal.text}
            onText={goal.setText}
            rows={2}
            required={!isSaved}
            readOnly={busy}
            placeholder={isSaved ? "Its own, unless you give another" : "Add CSV export to the reports page"}
          />
        </Field>
        <div hidden={busy} className="space-y-3.5">
          <PlaceField state={place} outlook={outlook} unsettled={isPlanned} directoryOnly={isPlanned}>
            <Field label={isPlanned ? "Planned by" : "Done by"}>
              <Select value={staff.profile ?? ""} onText={staff.choose}>
                {(isSaved || !staff.profile) && <option value="">{isSaved ? "Its own profiles" : "Nobody yet"}</option>}
                <Options names={staff.names} />
              </Select>
            </Field>
          </PlaceField>
          <Shapes templates={templates} chosen={template} offersPlanner={mayPlan} onChoose={setShape} />
        </div>
        {staff.isEmpty && !isSaved && (
          <NoAgent need={isPlanned ? "The planner is one." : "A template’s cards are done by one."} onLeave={onLeave} />
        )}
        <Faults error={error} />
        {fields}
      </>
    ),
  };
}

type Work = "planner" | "built in" | "saved";

/** Each kind of work has its own choice, so that one made for another never replaces a saved template's profiles. */
function useStaff(work: Work, dir: string | undefined) {
  const { data: profiles, usual } = useProfilesHere(undefined, dir);
  const [chosen, setChosen] = useState<Partial<Record<Work, string>>>({});
  const agents = profiles?.filter(isAgent).flatMap(({ name }) => name ?? []) ?? [];
  const names = work === "planner" ? agents : (profiles?.flatMap(({ name }) => name ?? []) ?? []);
  const fallbacks = { planner: ["planner", usual, agents[0]], "built in": [usual, agents[0], names[0]], saved: [] }[
    work
  ];
  return {
    names,
    isEmpty: profiles !== undefined && names.length === 0,
    profile: [chosen[work], ...fallbacks].find((name) => name && names.includes(name)) ?? undefined,
    choose: (name: string) => setChosen((all) => ({ ...all, [work]: name })),
  };
}
