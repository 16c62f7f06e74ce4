import { once } from "node:events";
import { statSync } from "node:fs";
import { request } from "node:http";
import { expect, test } from "vitest";
import { contract } from "../../lib/contract";
import { card } from "../support/board";
import { newUser, serve } from "../support/server";

/** `fetch` will not send another Host. */
async function statusWith(server, headers) {
  const sent = request(`${server.url}/api/swarms`, {
    headers: { Authorization: `Bearer ${server.token}`, ...headers },
  });
  const [response] = await once(sent.end(), "response");
  return response.resume().statusCode;
}

test("every route but the health check and the OpenAPI document needs the token, which only its owner can read", async () => {
  const server = await serve();
  const routes = [
    ...Object.values(contract),
    { method: "GET", path: "/api/events" },
    { method: "GET", path: "/api/openapi.json" },
  ];
  for (const headers of [{}, { Authorization: "Bearer wrong" }]) {
    const open = [];
    for (const { method, path } of routes) {
      if ((await fetch(server.url + path, { method, headers })).status !== 401) open.push(path);
    }
    expect(open).toEqual(["/api/health", "/api/openapi.json"]);
  }
  expect(statSync(server.user.home.token).mode & 0o777).toBe(0o600);
});

test("a foreign Host or Origin is refused even with the token, and publicUrl is not foreign", async () => {
  const server = await serve({ publicUrl: "https://board.example" });
  const foreign = ["https://other.example", "null", "http://127.0.0.1:1", "http://board.example"];
  for (const Origin of foreign) expect(await statusWith(server, { Origin })).toBe(403);
  for (const Host of ["other.example", "127.0.0.1.other.example"]) expect(await statusWith(server, { Host })).toBe(403);
  expect(await statusWith(server, { Origin: server.url })).toBe(200);
  expect(await statusWith(server, { Host: "board.example", Origin: "https://board.example" })).toBe(200);
});

test("the link signs a browser in with a cookie, which another site's page cannot use", async () => {
  const { url, token } = await serve();
  const visit = (path) => fetch(url + path, { redirect: "manual" });
  expect((await visit("/?token=wrong")).headers.get("Set-Cookie")).toBeNull();

  const { headers } = await visit(`/swarm?id=abc&token=${token}`);
  expect(headers.get("Location")).toBe("/swarm?id=abc");
  expect(headers.get("Set-Cookie")).toMatch(/HttpOnly; SameSite=Strict/);
  const Cookie = headers.get("Set-Cookie").split(";")[0];
  const body = JSON.stringify({ cards: [card("a")] });
  const postFrom = (Origin) => fetch(`${url}/api/swarms`, { method: "POST", body, headers: { Cookie, Origin } });
  expect((await postFrom(url)).status).toBe(201);
  expect((await postFrom("https://other.example")).status).toBe(403);

  const signOutFrom = (Origin) => fetch(`${url}/sign-out`, { method: "POST", headers: { Cookie, Origin } });
  expect((await signOutFrom("https://other.example")).status).toBe(403);
  expect((await signOutFrom(url)).headers.get("Set-Cookie")).toContain(`${Cookie.split("=")[0]}=; Max-Age=0`);
});

test("it does not listen beyond loopback unless the config has a publicUrl", async () => {
  await expect(newUser().serve(["--no-open", "--host", "0.0.0.0"])).rejects.toThrow("does not listen on 0.0.0.0");
});
