// A plain static server on a free port, with the site under a sub-path as on a course's pages.

import { readFile } from "node:fs/promises";
import { type ServerResponse, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const DIST = process.env.SITE ?? fileURLToPath(new URL("../../dist", import.meta.url));

const BASE = "/course/faultline/";
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Writes a file to its response. It may hold some back, as a slow line would. */
export type Send = (response: ServerResponse, body: Buffer, name: string) => unknown;

/** `folder` is asked at each request, so a test can put a new release in place. */
export async function serve(folder = () => DIST, send: Send = (response, body) => response.end(body)) {
  const requested: string[] = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    const name = path.slice(BASE.length) || "index.html";
    const body = path.startsWith(BASE) && (await readFile(join(folder(), name)).catch(() => null));
    if (!body) return response.writeHead(404).end("Not found");
    requested.push(name);
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    // GitHub Pages sends the same.
    response.setHeader("Cache-Control", "max-age=600");
    return send(response, body, name);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${BASE}`,
    requested,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
