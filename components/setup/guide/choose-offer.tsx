import { useState } from "react";
import { Faults } from "@/components/create/faults";
import { api } from "@/components/data/api";
import { useConfigEdit, useOffers } from "@/components/data/config";
import { Button, SubmitButton } from "@/components/ui/button";
import { Choice, Radios } from "@/components/ui/choices";
import { Row, Rows } from "@/components/ui/data-tree";
import { Field, Input } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import type { OutputOf } from "@/lib/contract";
import type { ConfigView } from "@/lib/contract/setup";
import { EditFaults } from "../form/edit-faults";

export function ChooseOffer({ config, onChosen }: { config: ConfigView; onChosen: (profile: string) => void }) {
  const { data: known, error } = useOffers();
  const edit = useConfigEdit<OutputOf<"acceptOffer">>(config);
  const [picked, pick] = useState<string>();
  const offers = known?.filter(({ lacks }) => !lacks) ?? [];
  const offer = offers.find(({ name }) => name === picked) ?? offers[0];
  if (!known || !offer) return <Faults error={error} />;
  const { name } = offer;
  const hasProfile = config.profiles.some((profile) => profile.name === name);

  function submit(form: FormData) {
    const [url, model] = ["url", "model"].map((field) => form.get(field)?.toString().trim());
    const free = url === undefined ? undefined : form.has("free");
    edit.mutate(({ version }) => api.acceptOffer({ version, name, url, model, free }), {
      onSuccess: ({ profile }) => onChosen(profile),
    });
  }

  return (
    <Form className="space-y-3.5" onSend={submit}>
      <Radios
        legend="Ways to run an agent here"
        hint="Muster looked at which programs are installed, which keys are set and which model servers are running. It stores no key."
        name="offer"
        options={offers.map((each) => ({ value: each.name, label: each.name, description: each.about }))}
        chosen={name}
        onChoose={pick}
      />
      {offer.model !== null && (
        <div key={name} className="flex gap-3 max-sm:flex-col">
          {offer.url !== null && (
            <Field label="Address" hint="For Ollama, use http://127.0.0.1:11434/v1">
              <Input name="url" required defaultValue={offer.url} />
            </Field>
          )}
          <Field label="Model">
            <Input name="model" required defaultValue={offer.model} />
          </Field>
        </div>
      )}
      {offer.url !== null && (
        <div className="flex">
          <Choice type="checkbox" name="free" label="It costs nothing to use" defaultChecked />
        </div>
      )}
      {config.profiles.length + config.endpoints.length > 0 && (
        <p className="text-faint text-sm">
          A server that the config already has keeps its settings, and a name that is taken gets a number.
        </p>
      )}
      <EditFaults edit={edit} name={name} />
      <div className="flex flex-wrap gap-2">
        <SubmitButton label="Write the config" disabled={edit.isPending} />
        {hasProfile && <Button onClick={() => onChosen(name)}>{`Go on with ${name}`}</Button>}
      </div>
      {offers.length < known.length && (
        <details className="space-y-2 text-sm">
          <summary className="w-fit cursor-pointer rounded text-soft">Others that Muster can use</summary>
          <Rows>
            {known.map(
              ({ name, lacks }) =>
                lacks && (
                  <Row key={name} label={name}>
                    {lacks}
                  </Row>
                ),
            )}
          </Rows>
          <p className="text-faint">Muster sees a new variable only once it has been restarted.</p>
        </details>
      )}
    </Form>
  );
}
