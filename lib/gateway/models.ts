import type { ModelFacts } from "../board/model-facts";
import type { ModelChoice } from "../config/models";
import { listedContext } from "./catalogue";
import { priceOf } from "./cost";
import type { Connection, Model } from "./exchange";
import { inquire, localServerOf, recognise } from "./servers";

/** Finds out what the config does not say about a model: from its server if that is self-hosted, or else from the catalogue. */
export class Models {
  /** The addresses that answered, and are none of the servers that Muster knows. */
  private readonly strangers = new Set<string>();
  private readonly asking = new Map<string, Promise<Model | undefined>>();
  private readonly latest = new Map<string, Model>();

  /** Gives nothing if its server cannot be asked now. Runs that start together share one inquiry, which may load the model. */
  study(choice: ModelChoice, connection: Connection, setsContext: boolean): Promise<Model | undefined> {
    const isHosted = choice.provider && !localServerOf(choice.provider);
    if (isHosted || this.strangers.has(choice.url)) return Promise.resolve(withoutAsking(choice));
    const key = JSON.stringify([choice, setsContext]);
    const asked =
      this.asking.get(key) ?? this.ask(choice, connection, setsContext).finally(() => this.asking.delete(key));
    this.asking.set(key, asked);
    return asked;
  }

  /** It asks no server, so a server's figure is the one that it last gave. */
  factsOf(choice: ModelChoice): ModelFacts {
    return factsOf(this.latest.get(choice.reference) ?? withoutAsking(choice));
  }

  forget(): void {
    this.strangers.clear();
    this.latest.clear();
  }

  private async ask(choice: ModelChoice, connection: Connection, setsContext: boolean): Promise<Model | undefined> {
    const inquiry = await inquire(choice.url, connection);
    if (!inquiry) return undefined;
    const provider = choice.provider ?? (await recognise(inquiry));
    const server = localServerOf(provider);
    if (!server) {
      this.strangers.add(choice.url);
      return withoutAsking(choice);
    }
    const { model, settings } = choice;
    const configured = settings.context;
    const [tokens, callsTools = true] = await Promise.all([
      server.context({ model, context: configured, setsContext }, inquiry),
      server.callsTools?.(model, inquiry),
    ]);
    const studied: Model = { ...withoutAsking({ ...choice, provider }), callsTools, measured: Boolean(tokens) };
    if (tokens && tokens < (configured ?? Number.POSITIVE_INFINITY)) studied.context = { tokens, source: "server" };
    this.latest.set(choice.reference, studied);
    return studied;
  }
}

export function withoutAsking(choice: ModelChoice): Model {
  const tokens = choice.settings.context ?? listedContext(choice);
  const source = choice.settings.context ? "config" : "catalogue";
  return { ...choice, context: tokens ? { tokens, source } : null, callsTools: true, measured: false };
}

export function factsOf(model: Model): ModelFacts {
  return { model: model.reference, provider: model.provider ?? null, context: model.context, price: priceOf(model) };
}

/** How to get a model a larger context, as a sentence. */
export function contextAdvice({ provider, context }: Model): string {
  const ofServer = localServerOf(provider)?.advice.context;
  if (context?.source === "config") return 'If the model takes more, raise its "context" in the config.';
  return ofServer ?? "Use a model with a larger context, or have its server give it one.";
}

/** How to get a model to call tools, as a sentence. */
export function toolsAdvice({ provider }: Model): string {
  const unknown = "Turn on its server's parser of tool calls, or use a model that can call tools.";
  return localServerOf(provider)?.advice.tools ?? unknown;
}

export function lackOfTools(model: Model): string {
  return `${model.reference} cannot call tools, its server says. ${toolsAdvice(model)} For work that needs none, give the profile "tools: []".`;
}
