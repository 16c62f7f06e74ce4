import { connect } from "../connect";
import { findSwarmId } from "../find";
import { printable } from "../terminal";
import { chooseAdvice, type ForecastOptions, printForecast } from "./describe";

export async function forecast(name: string, options: ForecastOptions): Promise<void> {
  const { client } = await connect();
  const id = await findSwarmId(client, name);
  if (options.apply !== undefined) {
    const advice = chooseAdvice(await client.getForecast({ id }), options.apply);
    await client.applyAdvice({ id, advice: advice.id });
    console.error(`Applied: ${printable(advice.text)}`);
  }
  printForecast(await client.getForecast({ id }), options, `muster forecast ${id}`);
}
