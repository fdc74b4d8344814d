// Calls every timetable tool over each transport with the official TypeScript client.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import process from "node:process";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

/** @typedef {{agenda: {kind: string}[], results: {id: string}[], committed: boolean, error: {field: string}}} Answer */

const [program, address, document] = process.argv.slice(2);
const withToken = { requestInit: { headers: { Authorization: `Bearer ${process.env.KEBIAO_TOKEN}` } } };
const transports = {
  stdio: new StdioClientTransport({ command: program, args: ["mcp", "--stdio"], env: /** @type {Record<string, string>} */ (process.env) }),
  streamable: new StreamableHTTPClientTransport(new URL("/mcp", address), withToken),
  sse: new SSEClientTransport(new URL("/sse", address), withToken),
};
const monday = { from: "2026-09-14", to: "2026-09-15" };

for (const [name, transport] of Object.entries(transports)) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  /** @type {(tool: string, parameters: Record<string, unknown>, fails?: boolean) => Promise<Answer>} */
  const call = async (tool, parameters, fails = false) => {
    const result = await client.callTool({ name: `schedule_${tool}`, arguments: parameters });
    assert.equal(Boolean(result.isError), fails, JSON.stringify(result.content));
    return /** @type {Answer} */ (result.structuredContent);
  };
  assert.ok((await client.listTools()).tools.some((tool) => tool.name === "schedule_query"));
  assert.equal((await client.readResource({ uri: "schedule://guide" })).contents.length, 1);

  const source = name === "stdio" ? { path: document } : { contentBase64: await readFile(document, "base64") };
  await call("convert", { ...source, start: "2026-09-07", import: true });
  if (name !== "stdio") {
    assert.equal((await call("convert", { path: document }, true)).error.field, "path");
  }
  const { results } = await call("import", { namespace: "test", entities: [{ kind: "task", title: name, source: { key: name } }] });
  await call("mutate", { operations: [{ op: "patch", target: results[0].id, changes: { durationMinutes: 30 } }] });
  assert.ok((await call("plan", { ...monday, commit: true })).committed);
  const { agenda } = await call("query", monday);
  const lessons = agenda.filter((item) => item.kind === "course").length;
  process.stdout.write(`${name}: ${lessons} lessons, ${agenda.length - lessons} blocks\n`);
  await client.close();
}
