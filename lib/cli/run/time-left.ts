import type { Forecast } from "../../board/forecast";
import { describeTimeLeft } from "../../board/time-left";
import type { Link } from "./link";

/** A forecast runs the whole scheduler, so it is asked for seldom. */
const REST_MS = 5000;

/** A swarm's time left, which counts down between forecasts. */
export class TimeLeft {
  private readonly ended = new AbortController();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private latest: { forecast: Forecast; at: number } | undefined;

  constructor(
    private readonly id: string,
    private readonly link: Link,
  ) {
    void this.ask();
  }

  text(): string {
    return this.latest ? describeTimeLeft(this.latest.forecast, (Date.now() - this.latest.at) / 1000) : "";
  }

  end(): void {
    this.ended.abort();
    clearTimeout(this.timer);
  }

  private async ask(): Promise<void> {
    const { signal } = this.ended;
    // The display goes on without it, and a server that is away is for the event stream to report.
    const forecast = await this.link.connection.client
      .getForecast({ id: this.id, brief: true }, signal)
      .catch(() => {});
    this.latest = forecast ? { forecast, at: Date.now() } : undefined;
    if (!signal.aborted) this.timer = setTimeout(() => this.ask(), REST_MS);
  }
}
