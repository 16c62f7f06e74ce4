import { CloudUpload, LoaderCircle } from "lucide-react";
import { useOpenPullRequest } from "@/components/data/github";
import { useMay } from "@/components/data/me";
import { Button, type ButtonProps } from "@/components/ui/button";

/** Asks for a swarm's pull request again, which updates it and ends a hold. */
export function PushButton({ swarmId, draft, icon = CloudUpload, ...props }: ButtonProps & Asked) {
  const { mutate, isPending } = useOpenPullRequest(swarmId);
  if (!useMay()("openPullRequest")) return null;
  return (
    <Button icon={isPending ? LoaderCircle : icon} disabled={isPending} onClick={() => mutate({ draft })} {...props} />
  );
}

interface Asked {
  swarmId: string;
  draft?: boolean;
}
