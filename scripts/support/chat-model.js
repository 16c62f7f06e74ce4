import { createWriteStream, existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";

const NEEDED = /^([\w-]+\.safetensors|(config|generation_config|tokenizer|tokenizer_config|special_tokens_map)\.json)$/;
const HUB = process.env.HF_ENDPOINT ?? "https://huggingface.co";

/** Downloads each model that can be had, in turn, and gives its name and its directory. */
export async function* chatModels(names, cache) {
  for (const name of names) {
    const dir = join(cache, name.replace("/", "--"));
    try {
      if (!existsSync(dir)) await download(name, dir);
      yield { name, dir };
    } catch (error) {
      console.log(`${name} cannot be had: ${error.message}`);
    }
  }
}

async function download(name, dir) {
  const { siblings } = await (await get(`/api/models/${name}`)).json();
  const partial = `${dir}.partial`;
  mkdirSync(partial, { recursive: true });
  console.log(`Downloading ${name}.`);
  for (const file of siblings.map(({ rfilename }) => rfilename).filter((each) => NEEDED.test(each))) {
    await pipeline((await get(`/${name}/resolve/main/${file}`)).body, createWriteStream(join(partial, file)));
  }
  renameSync(partial, dir);
}

async function get(path) {
  const response = await fetch(HUB + path);
  if (!response.ok) throw new Error(`the hub answered ${response.status}.`);
  return response;
}
