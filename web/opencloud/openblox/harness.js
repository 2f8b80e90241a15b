// Points openblox at the server in SANDSTORE_URL, and at nothing else.

import { createOpenbloxConfig, setDefaultOpenbloxConfig } from "openblox/config";
import { HttpResponse } from "openblox/http";

const roblox = "https://apis.roblox.com";
const server = new URL(process.env.SANDSTORE_URL ?? "");
if (server.protocol !== "http:" || !["127.0.0.1", "[::1]"].includes(server.hostname)) {
  throw new Error(`SANDSTORE_URL is not on loopback: ${server}`);
}

// Also for any part of openblox that does not go through the adapter.
const send = globalThis.fetch;
/** @type {typeof send} */
const guarded = async (input, init) => {
  const url = new URL(input instanceof Request ? input.url : input);
  if (url.origin !== server.origin) throw new Error(`refused to fetch ${url}`);
  return send(input, { ...init, redirect: "error" });
};
globalThis.fetch = guarded;

/** @typedef {NonNullable<NonNullable<import("openblox/config").OpenbloxConfig["http"]>["adapter"]>} Adapter */

/** @type {Adapter} */
const adapter = async ({ url, method, headers, body }) => {
  const response = await fetch(url.replace(roblox + "/", server.origin + "/"), { method, headers, body });
  const isJSON = response.headers.get("content-type")?.startsWith("application/json");
  return new HttpResponse({
    url,
    method,
    success: response.ok,
    statusCode: response.status,
    headers: response.headers,
    body: await (isJSON ? response.json() : response.text()),
    fullResponse: response,
  });
};

setDefaultOpenbloxConfig(createOpenbloxConfig({ cloudKey: process.env.SANDSTORE_KEY, http: { adapter } }));
