// Talks to the server.

/** @import { Calls, Problem, Reading } from "./types.js" */

/** A problem that the server has worded for the user. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.text);
    this.problem = problem;
  }
}

/** The server did not answer, or not with a result. */
export class Unanswered extends Error {
  /** @param {number} status 0 if there was no answer at all */
  constructor(status) {
    super(`status ${status}`);
    this.status = status;
  }
}

/** What every request says about the user. An empty language means the system's. */
export const caller = { token: "", language: "" };

/**
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 */
async function post(path, body, signal) {
  const headers = { "Kebiao-Language": caller.language, Authorization: `Bearer ${caller.token}` };
  const response = await fetch(`api/${path}`, { method: "POST", headers, body, signal }).catch(() => undefined);
  if (!response?.ok) throw new Unanswered(response?.status ?? 0);
  return response;
}

/**
 * The server leaves out what is absent, so its only null is Go's empty list.
 * @param {string} text
 */
const parse = (text) => JSON.parse(text, (_, value) => value ?? []);

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} request
 * @returns {Promise<Calls[Name][1]>}
 */
export async function call(name, request) {
  const reply = parse(await (await post(name, JSON.stringify(request))).text());
  if (reply.problem) throw new Refusal(reply.problem);
  return reply.result;
}

/**
 * Uploads a file, and yields each line of the answer as it arrives.
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Reading>}
 */
export async function* readings(path, body, signal) {
  const reader = (await post(path, body, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  while (reader) {
    const chunk = await reader.read().catch(() => Promise.reject(new Unanswered(0)));
    if (chunk.done) return;
    const lines = chunk.value.split("\n");
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? "";
    yield* lines.map(parse);
  }
}
