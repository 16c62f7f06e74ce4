import { BlockList, isIP } from "node:net";
import { Refusal } from "../board/refusal";
import { exemptHosts, hostOf, LOOPBACK, proxyVariable } from "../config/proxy";

const SCHEMES = ["http:", "https:", "socks5:", "socks:"];

/** The proxy for a request to this address, if any. Other names that NO_PROXY exempts are left for undici to match. */
export function proxyFor(to: URL, configured: string | undefined, env: NodeJS.ProcessEnv): string | undefined {
  const given = configured
    ? { name: 'The "proxy" in the config', address: configured }
    : (proxyVariable(to.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY", env) ?? proxyVariable("ALL_PROXY", env));
  if (!given || isExempt(hostOf(to), [...LOOPBACK, ...exemptHosts(env)])) return undefined;
  // undici always leaves it to a SOCKS proxy to look the name up, which is what the "h" asks for.
  const address = given.address.replace(/^socks5h:/i, "socks5:");
  if (isProxyAddress(address)) return address;
  // The value is not quoted, because there is no telling which part of it is the password.
  throw new Refusal(
    "bad_input",
    `${given.name} is not the address of an HTTP or SOCKS5 proxy. Write it as http://host:port, and percent-encode any user name and password.`,
  );
}

/** What undici does not match: loopback's names, ranges of addresses, and a `*` among other entries. */
function isExempt(host: string, entries: string[]): boolean {
  if (/(^|\.)localhost\.?$/.test(host) || entries.includes("*")) return true;
  if (!isIP(host)) return false;
  const ranges = new BlockList();
  for (const entry of entries) {
    const [, first = "", bits] = /^([^/]+)(?:\/(\d+))?$/.exec(entry) ?? [];
    const most = isIP(first) === 6 ? 128 : 32;
    if (isIP(first) && Number(bits ?? most) <= most) ranges.addSubnet(first, Number(bits ?? most), familyOf(first));
  }
  return ranges.check(host, familyOf(host));
}

function familyOf(address: string) {
  return isIP(address) === 6 ? "ipv6" : "ipv4";
}

function isProxyAddress(address: string): boolean {
  try {
    const { protocol, hostname, username, password, pathname, search, hash } = new URL(address);
    decodeURIComponent(username + password);
    // A bare / ? or # in a password would make a host of the user name.
    return SCHEMES.includes(protocol) && hostname !== "" && !(pathname + search + hash).includes("@");
  } catch {
    return false;
  }
}
