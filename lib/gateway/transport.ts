import type * as Undici from "undici";
import { exemptHosts } from "../config/proxy";
import { type CertificateFile, certificateFilesIn, trusting } from "./certificates";
import { proxyFor } from "./route";

const TIMEOUT = { headersTimeout: 0, bodyTimeout: 0, connectTimeout: 5000 };

/** All that sets one pool of connections apart from another. */
interface Way {
  proxy: string;
  noProxy: string;
  certificates: CertificateFile[];
}

const dispatchers = new Map<string, Undici.Dispatcher>();

/**
 * A `fetch` that goes through this proxy, or else the environment's, and leaves it to the caller to time a request out.
 * A faulty variable fails only the requests that need it, with a `Refusal`.
 */
export async function fetchThrough(proxy: string | undefined, env: NodeJS.ProcessEnv): Promise<typeof fetch> {
  // In the bundle, a CommonJS package that is loaded late has only a default export, whose type leaves some of it out.
  const undici = (await import("undici")).default as unknown as typeof Undici;
  const send = async (address: string | URL, init?: Pick<RequestInit, "redirect">) => {
    const way = wayTo(new URL(address), proxy, env);
    const key = JSON.stringify(way);
    const dispatcher = dispatchers.get(key) ?? dispatcherFor(way, undici);
    dispatchers.set(key, dispatcher);
    // A redirect would carry the key to an address that the config does not name.
    return undici.fetch(address, { ...init, dispatcher, redirect: init?.redirect === "manual" ? "manual" : "error" });
  };
  return send as unknown as typeof fetch;
}

function wayTo(to: URL, configured: string | undefined, env: NodeJS.ProcessEnv): Way {
  const proxy = proxyFor(to, configured, env) ?? "";
  const usesTls = to.protocol === "https:" || /^https:/i.test(proxy);
  return { proxy, noProxy: exemptHosts(env).join(), certificates: usesTls ? certificateFilesIn(env) : [] };
}

function dispatcherFor({ proxy, noProxy, certificates }: Way, undici: typeof Undici): Undici.Dispatcher {
  const tls = { secureContext: trusting(certificates) };
  // Each of the three is given even if it is empty, or undici would look in this process's own environment.
  return new undici.EnvHttpProxyAgent({
    httpProxy: proxy,
    httpsProxy: proxy,
    noProxy,
    requestTls: tls,
    proxyTls: /^https:/i.test(proxy) ? tls : undefined,
    // Many proxies tunnel only to port 443, so plain HTTP is forwarded instead, as curl does it.
    proxyTunnel: false,
    // If these were plain options, they would not reach the forwarding pool.
    factory: (origin, options) => new undici.Pool(origin, { ...options, ...TIMEOUT }),
  });
}
