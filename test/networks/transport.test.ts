import { once } from "node:events";
import { connect, createServer } from "node:net";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { classify } from "../../lib/gateway/errors";
import { proxyFor } from "../../lib/gateway/route";
import { fetchThrough } from "../../lib/gateway/transport";
import { AUTHORIZATION, certificate, LOGIN, listen, named, openProxy, resolveToLoopback } from "./support";

beforeEach(resolveToLoopback);

const openSite = async (tls, name = "site.test") => named((await listen((_, to) => to.end("hello"), tls)).url, name);
const get = async (url, env, proxy) => (await (await fetchThrough(proxy, env))(url)).text();

test.each(["HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"])("%s carries plain HTTP", async (name) => {
  const proxy = await openProxy();
  expect(await get(await openSite(), { [name]: proxy.withLogin })).toBe("hello");
  expect([proxy.carried, [...proxy.logins]]).toEqual([["site.test"], [AUTHORIZATION]]);
});

test.each(["HTTPS_PROXY", "https_proxy", "ALL_PROXY"])("%s tunnels TLS, and needs no scheme", async (name) => {
  const [proxy, tls] = [await openProxy(), certificate()];
  const env = { [name]: proxy.withLogin.replace("http://", ""), SSL_CERT_FILE: tls.file };
  expect(await get(await openSite(tls), env)).toBe("hello");
  expect([proxy.carried, [...proxy.logins]]).toEqual([["site.test"], [AUTHORIZATION]]);
});

test("a proxy may itself speak TLS, with a company's certificate", async () => {
  const tls = certificate();
  const proxy = await openProxy(tls);
  const env = { HTTP_PROXY: named(proxy.url, "localhost"), SSL_CERT_FILE: tls.file };
  expect([await get(await openSite(), env), proxy.carried]).toEqual(["hello", ["site.test"]]);
});

test("a SOCKS proxy is given the name to look up", async () => {
  const asked = [];
  const socks = createServer(async (socket) => {
    onTestFinished(() => void socket.destroy());
    await once(socket, "data");
    socket.write(Buffer.from([5, 0]));
    const [request] = await once(socket, "data");
    asked.push(String(request.subarray(5, -2)));
    socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
    socket.pipe(connect(request.readUInt16BE(request.length - 2), "127.0.0.1").on("error", () => {})).pipe(socket);
  });
  await once(socks.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void socks.close());
  const tls = certificate();
  const env = { ALL_PROXY: `socks5h://127.0.0.1:${socks.address().port}`, SSL_CERT_FILE: tls.file };
  expect([await get(await openSite(tls), env), asked]).toEqual(["hello", ["site.test"]]);
});

test.each(["http", "https"])("a proxy that wants a password fails an %s request", async (scheme) => {
  const { server, url } = await listen((_, response) => response.writeHead(407).end());
  server.on("connect", (_, socket) => socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n"));
  const error = await get(`${scheme}://site.test`, { ALL_PROXY: url }).catch((thrown) => thrown);
  expect(classify(error, 0).cause).toMatch(/proxy.*407/i);
});

test("a configured proxy outranks the environment's, and this process's own variables count for nothing", async () => {
  const [configured, other, site] = [await openProxy(), await openProxy(), await openSite()];
  vi.stubEnv("http_proxy", other.url).stubEnv("no_proxy", "*");
  onTestFinished(() => void vi.unstubAllEnvs());
  await get(site, { HTTP_PROXY: other.url }, configured.url);
  await get(site, {});
  expect([configured.carried, other.carried]).toEqual([["site.test"], []]);
});

test.each([
  [{ NO_PROXY: "other.test, site.test" }, []],
  [{ no_proxy: ".test", NO_PROXY: "other.example" }, []],
  [{ NO_PROXY: "other.test,*" }, []],
  [{ NO_PROXY: "ite.test,site.test:1" }, ["site.test", "site.test"]],
])("%o applies to either kind of proxy", async (env, carried) => {
  const [proxy, site] = [await openProxy(), await openSite()];
  await get(site, { ...env, HTTP_PROXY: proxy.url });
  await get(site, env, proxy.url);
  expect(proxy.carried).toEqual(carried);
});

test.each(["localhost", "app.localhost", "127.0.0.1"])("a request to %s goes round either kind", async (host) => {
  const [proxy, site] = [await openProxy(), await openSite(undefined, host)];
  expect([await get(site, { ALL_PROXY: proxy.url }), await get(site, {}, proxy.url)]).toEqual(["hello", "hello"]);
  expect(proxy.carried).toEqual([]);
});

test("loopback and the ranges in NO_PROXY have no proxy, and their lookalikes do", () => {
  const env = { HTTP_PROXY: "proxy.test:3128", NO_PROXY: "192.0.2.0/25,2001:db8::/32,198.51.100.0/99,a/b" };
  const isProxied = (host) => proxyFor(new URL(`http://${host}`), undefined, env) !== undefined;
  const exempt = ["127.8.9.10", "[::1]", "[::ffff:127.0.0.1]", "0.0.0.0", "LOCALHOST.", "192.0.2.7", "[2001:db8::1]"];
  const others = ["notlocalhost", "localhost.test", "127.0.0.1.test", "192.0.2.200", "198.51.100.1"];
  expect([...exempt, ...others].filter(isProxied)).toEqual(others);
});

test("the authorities of both certificate variables are trusted, and no other", async () => {
  const [first, second, stranger] = [certificate(), certificate(), certificate()];
  const env = { NODE_EXTRA_CA_CERTS: first.file, SSL_CERT_FILE: second.file };
  expect(await get(await openSite(first), env)).toBe("hello");
  expect(await get(await openSite(second, "localhost"), env)).toBe("hello");
  await expect(get(await openSite(stranger), env)).rejects.toMatchObject({
    cause: { code: "DEPTH_ZERO_SELF_SIGNED_CERT" },
  });
});

test.each([
  ["HTTPS_PROXY", `http://${LOGIN}@proxy.test:port`],
  ["https_proxy", `ftp://${LOGIN}@proxy.test`],
  ["HTTPS_PROXY", `http://${LOGIN}%@proxy.test`],
  ["ALL_PROXY", "http://me:12/hunter2@proxy.test"],
  ["SSL_CERT_FILE", "/no/such/file.pem"],
  ["NODE_EXTRA_CA_CERTS", import.meta.filename],
])("a faulty %s is named, and spares a local model", async (name, value) => {
  const { message } = await get("https://site.test:1", { [name]: value }).catch((error) => error);
  expect(message).toMatch(new RegExp(`^${name} `));
  expect(message).not.toContain("hunter2");
  expect(await get(await openSite(undefined, "127.0.0.1"), { [name]: value })).toBe("hello");
});
