import { Pencil, Stethoscope } from "lucide-react";
import { useState } from "react";
import { useTrial } from "@/components/data/config";
import { Button } from "@/components/ui/button";
import type { Profile } from "@/lib/board/profile";
import type { ConfigView } from "@/lib/contract/setup";
import { EndpointDialog } from "../endpoint-dialog";
import { Findings } from "../findings";
import { ProfileDialog } from "../profile-dialog";

/** It is tested at once, and again after each edit. */
export function TestProfile({ config, profile, name }: { config: ConfigView; profile: Profile; name: string }) {
  const trial = useTrial("profile", name);
  const [editing, setEditing] = useState<"profile" | "endpoint">();
  const endpoint = config.endpoints.find((each) => profile.model?.startsWith(`${each.name}/`));
  const close = () => setEditing(undefined);
  return (
    <>
      <Findings noun="profile" name={name} atOnce />
      <div className="flex flex-wrap gap-2">
        <Button icon={Stethoscope} onClick={() => trial.refetch({ cancelRefetch: false })}>
          Test again
        </Button>
        <Button icon={Pencil} onClick={() => setEditing("profile")}>
          Edit the profile
        </Button>
        {endpoint && (
          <Button icon={Pencil} onClick={() => setEditing("endpoint")}>
            Edit the endpoint
          </Button>
        )}
      </div>
      {editing === "profile" && <ProfileDialog config={config} profile={profile} onClose={close} />}
      {editing === "endpoint" && <EndpointDialog config={config} endpoint={endpoint} onClose={close} />}
    </>
  );
}
