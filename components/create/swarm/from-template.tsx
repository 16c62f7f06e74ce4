import { useState } from "react";
import type { Action } from "@/components/actions/action";
import { deleting } from "@/components/actions/action";
import { ActionButton } from "@/components/actions/perform";
import { STAYS_IN_TRASH } from "@/components/actions/trash";
import { useCreateFromTemplate, useTemplates } from "@/components/data/planning";
import { useProfilesHere } from "@/components/project/use-profiles-here";
import { Radios } from "@/components/ui/choices";
import { Field, Input, Options, Select, TextArea } from "@/components/ui/field";
import { humanize } from "@/components/ui/text";
import { isAgent } from "@/lib/board/profile";
import type { Template } from "@/lib/board/template";
import { shorten } from "@/lib/board/words";
import { Faults } from "../faults";
import { StartOrDraft } from "../start-or-draft";
import { DirectoryField, NoAgent, useBoardSettings } from "./fields";
import type { OnMade, Way } from "./way";

export function useFromTemplate(onSuccess: OnMade, onLeave: () => void): Way {
  const board = useBoardSettings().name;
  const { data: templates = [], error } = useTemplates();
  const create = useCreateFromTemplate();
  const [chosen, choose] = useState<string>();
  const template = templates.find(({ name }) => name === chosen) ?? templates[0];
  const shapes = templates.map(({ name, builtIn }) => ({
    value: name,
    label: builtIn ? humanize(name.replaceAll("-", "_")) : name,
  }));

  return {
    submit({ goal, items, find, profile, check, cwd, draft }) {
      if (!template || create.isPending) return;
      const filling = { name: template.name, goal, items: items?.split(/\r?\n/), find, profile, check };
      create.mutate({ ...filling, board, cwd, draft: draft !== undefined }, { onSuccess });
    },
    actions: <StartOrDraft label="Start" disabled={!template || create.isPending} />,
    fields: (
      <>
        <Radios
          legend="Shape"
          hint={template && describe(template)}
          name="template"
          options={shapes}
          chosen={template?.name}
          onChoose={choose}
        />
        {template && <Filling template={template} onLeave={onLeave} />}
        <Faults error={create.error ?? error} />
      </>
    ),
  };
}

function Filling({ template: { name, builtIn, items }, onLeave }: { template: Template; onLeave: () => void }) {
  const { data: profiles = [], usual } = useProfilesHere();
  const suited = usual ?? (profiles.find(isAgent) ?? profiles[0])?.name ?? "";
  // Kept here, since not every template has the field.
  const [listed, setListed] = useState("");
  const [sought, setSought] = useState("");
  const canFind = builtIn && name === "map";
  return (
    <>
      {!builtIn && <ActionButton action={deletion(name)} variant="quiet" className="-mt-2 -ml-2.5" />}
      {builtIn && profiles.length === 0 && <NoAgent need="A template’s cards are done by one." onLeave={onLeave} />}
      <Field label="Goal">
        <TextArea
          name="goal"
          rows={2}
          required={builtIn}
          placeholder={builtIn ? "What should the swarm reach?" : "Its own, unless you give another"}
        />
      </Field>
      {items && (
        <Field label={items} hint="One on each line. Each gets a card.">
          <TextArea name="items" rows={3} required={!(canFind && sought)} value={listed} onText={setListed} />
        </Field>
      )}
      {canFind && (
        <Field label="Or have a first card find them">
          <TextArea
            name="find"
            rows={1}
            placeholder="The files that still use the old API"
            value={sought}
            onText={setSought}
          />
        </Field>
      )}
      <div className="flex gap-3 max-sm:flex-col">
        <Field label="Done by">
          <Select key={`${builtIn} ${suited}`} name="profile" defaultValue={builtIn ? suited : ""}>
            {(!builtIn || !suited) && <option value="">{builtIn ? "Nobody yet" : "Its own profiles"}</option>}
            <Options names={profiles.map((profile) => profile.name ?? "")} />
          </Select>
        </Field>
        {builtIn && (
          <Field label="Check">
            <Input name="check" placeholder="Optional: a command, or a named check" />
          </Field>
        )}
      </div>
      <DirectoryField />
    </>
  );
}

function describe({ builtIn, description }: Template): string {
  return builtIn ? description.replace(/`(\w+)`/g, "“$1”") : `Saved from a swarm: ${shorten(description, 160)}`;
}

function deletion(name: string): Action {
  const title = `Delete the template “${name}”?`;
  const text = `The swarms that were made from it stay. ${STAYS_IN_TRASH}`;
  return deleting({ name: "deleteTemplate", input: { name } }, title, text, "Delete this template");
}
