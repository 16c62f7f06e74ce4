const CONNECT_MS = 5000;

const byProxy = new Map<string | undefined, Promise<typeof fetch>>();

/** A `fetch` that goes through the proxy, if there is one, and leaves it to the gateway to time a request out. */
export function fetchThrough(proxy: string | undefined): Promise<typeof fetch> {
  const made = byProxy.get(proxy) ?? makeFetch(proxy);
  byProxy.set(proxy, made);
  return made;
}

async function makeFetch(proxy: string | undefined): Promise<typeof fetch> {
  // In the bundle, a CommonJS package that is loaded late has only a default export.
  const { default: undici } = await import("undici");
  const patience = { headersTimeout: 0, bodyTimeout: 0, connectTimeout: CONNECT_MS };
  // Many proxies tunnel only to port 443, so plain HTTP is forwarded instead, as curl does it.
  const dispatcher = proxy
    ? new undici.ProxyAgent({ uri: proxy, proxyTunnel: false, ...patience })
    : new undici.Agent(patience);
  // A redirect would carry the key to an address that the config does not name.
  const send = (address: string, init?: object) => undici.fetch(address, { ...init, dispatcher, redirect: "error" });
  return send as unknown as typeof fetch;
}
