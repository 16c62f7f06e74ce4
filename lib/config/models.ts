import type { Config, Endpoint } from "../board/config";
import { noSuch } from "../board/words";

export interface ModelChoice {
  endpointName: string;
  endpoint: Endpoint;
  /** The name that the endpoint knows it by. */
  model: string;
}

/** Splits `endpoint/model` at the first slash. Returns what is wrong with it, as text, if it names no model. */
export function findModel(reference: string, config: Config): ModelChoice | string {
  const endpoints = config.endpoints ?? {};
  const [endpointName = "", ...rest] = reference.split("/");
  const model = rest.join("/");
  if (!endpointName || !model) {
    const example = `${Object.keys(endpoints)[0] ?? "local"}/${endpointName || model}`;
    return `The model "${reference}" must be written endpoint/model, such as "${example}".`;
  }
  const endpoint = Object.hasOwn(endpoints, endpointName) ? endpoints[endpointName] : undefined;
  if (endpoint) return { endpointName, endpoint, model };
  return noSuch("endpoint", endpointName, Object.keys(endpoints), 'Define it under "endpoints" in the config.');
}
