import { KeyRound, Plus, Server } from "lucide-react";
import { Entry, Listing } from "@/components/settings/listing";
import { Chip } from "@/components/ui/chip";
import { DialogButton } from "@/components/ui/dialog-button";
import { EmptyState } from "@/components/ui/empty-state";
import { apiOf, PROVIDER_NAMES, PROVIDERS } from "@/lib/board/providers";
import type { ConfigView, Settings } from "@/lib/contract/setup";
import { APIS, EndpointDialog } from "./endpoint-dialog";
import { EntryControls } from "./entry-controls";
import { Findings } from "./findings";

export function Endpoints({ config }: { config: ConfigView }) {
  const empty = (
    <EmptyState
      icon={Server}
      title="No endpoints"
      text="The built-in agent needs one. Agent programs and commands do not."
    />
  );
  return (
    <section className="space-y-3 pt-5">
      <div className="flex items-start gap-3">
        <div className="flex-1">
          <h2 className="font-semibold text-xl tracking-tight">Endpoints</h2>
          <p className="text-soft">The servers that models run on.</p>
        </div>
        <DialogButton label="New endpoint" icon={Plus}>
          {(close) => <EndpointDialog config={config} onClose={close} />}
        </DialogButton>
      </div>
      <Listing label="Endpoints" query={{ data: config.endpoints, error: null }} empty={empty}>
        {(endpoint) => <EndpointEntry key={endpoint.name} config={config} endpoint={endpoint} />}
      </Listing>
    </section>
  );
}

function EndpointEntry({ config, endpoint }: { config: ConfigView; endpoint: ConfigView["endpoints"][number] }) {
  const { name, settings } = endpoint;
  const api = apiOf(settings);
  const provider = PROVIDER_NAMES.find((known) => known === settings.provider);
  return (
    <Entry
      icon={Server}
      name={name}
      badges={
        <>
          {provider && <Chip>{PROVIDERS[provider].title}</Chip>}
          <Chip>{APIS[api] ?? api}</Chip>
          {typeof settings.keyEnv === "string" && <Chip icon={KeyRound}>{settings.keyEnv}</Chip>}
        </>
      }
      summary={summaryOf(settings)}
      actions={
        <EntryControls
          config={config}
          noun="endpoint"
          name={name}
          editor={(close) => <EndpointDialog config={config} endpoint={endpoint} onClose={close} />}
        />
      }
    >
      <Findings noun="endpoint" name={name} />
    </Entry>
  );
}

function summaryOf({ url, requests, requestsPerMinute, tokensPerMinute, free }: Settings): string {
  const parts = [
    url ?? "The provider’s own address",
    requests && `${requests} at once`,
    requestsPerMinute && `${requestsPerMinute} requests a minute`,
    tokensPerMinute && `${tokensPerMinute} tokens a minute`,
    free === true && "Free",
  ];
  return parts.filter(Boolean).join(" · ");
}
