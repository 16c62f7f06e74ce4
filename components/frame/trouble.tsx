import clsx from "clsx";
import { CircleX, type LucideIcon, TriangleAlert, WifiOff } from "lucide-react";
import { useStatus } from "@/components/data/pushed";
import { TONES, type Tone } from "@/components/ui/tone";

/** Whatever makes the board less than the truth, or keeps it from moving. */
export function Trouble({ connected }: { connected: boolean }) {
  const status = useStatus();
  if (!connected) {
    return (
      <Banner
        tone="amber"
        icon={WifiOff}
        heading="Muster is not answering."
        text="What you see may be out of date. Reconnecting…"
      />
    );
  }
  if (!status) return null;
  const { dispatcherError, config } = status;
  return (
    <>
      {dispatcherError && (
        <Banner
          tone="red"
          icon={CircleX}
          heading="The dispatcher is down, so no card can start."
          text={`It keeps trying. ${dispatcherError}`}
        />
      )}
      {config.faults.length > 0 && (
        <Banner
          tone="amber"
          icon={TriangleAlert}
          heading="The config has a fault."
          text={["The last good config still applies.", ...config.faults].join("\n")}
        />
      )}
    </>
  );
}

function Banner({ tone, icon: Icon, heading, text }: { tone: Tone; icon: LucideIcon; heading: string; text: string }) {
  return (
    <div
      role="alert"
      className={clsx("flex shrink-0 gap-2 border-current/20 border-b bg-current/8 px-4 py-2 text-sm", TONES[tone])}
    >
      <Icon className="mt-0.5" />
      <p className="wrap-anywhere line-clamp-6 whitespace-pre-line text-ink">
        <strong className="font-semibold">{heading}</strong> {text}
      </p>
    </div>
  );
}
