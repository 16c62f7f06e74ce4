"use client";

import { Lock } from "lucide-react";
import { Allowed } from "@/components/actions/allowed";
import { useConfig } from "@/components/data/config";
import { useProfiles } from "@/components/data/profiles";
import { Page, Unloaded } from "@/components/navigation/page";
import { setParam, useParam } from "@/components/navigation/params";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { EmptyState } from "@/components/ui/empty-state";
import { ChooseOffer } from "./choose-offer";
import { FirstCard } from "./first-card";
import { GuideStep } from "./step";
import { TestProfile } from "./test-profile";

export function GuidePage() {
  const closed = <EmptyState icon={Lock} title="Set-up is the owner’s" text="Your token does not reach it." />;
  return (
    <Page title="Set up an agent">
      <Allowed to="acceptOffer" otherwise={closed}>
        <Guide />
      </Allowed>
    </Page>
  );
}

/** The chosen profile is in the address, so that the guide carries on after Muster is restarted with a key. */
function Guide() {
  const { data: config, error } = useConfig();
  const chosen = useParam("profile");
  const profile = useProfiles().data?.find(({ name }) => name === chosen);
  if (!config) return <Unloaded what="the config" error={error} />;
  const name = profile?.name;
  return (
    <div className="overflow-y-auto p-3 md:p-6">
      <ol className="mx-auto max-w-2xl">
        <GuideStep number={1} title="Choose who does the work" state={name ? "done" : "open"}>
          {name ? (
            <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
              <p className="min-w-60 flex-1 text-soft">
                The profile <Code>{name}</Code> is in <Code>{config.path}</Code>
              </p>
              <Button onClick={() => setParam("profile", null)}>Choose another</Button>
            </div>
          ) : (
            <ChooseOffer config={config} onChosen={(written) => setParam("profile", written)} />
          )}
        </GuideStep>
        <GuideStep number={2} title="Test it" state={name ? "open" : "later"}>
          {name && <TestProfile config={config} profile={profile} name={name} />}
        </GuideStep>
        <GuideStep number={3} title="Run a first card" state={name ? "open" : "later"}>
          {name && <FirstCard profile={name} />}
        </GuideStep>
      </ol>
    </div>
  );
}
