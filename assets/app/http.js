// One request to the server, and its one reply or error.

/** @import { Listeners, Params } from "./types.js" */

export class RequestError extends Error {
  /**
   * @param {string} message For the visitor.
   * @param {number} status 0 if there was no answer.
   * @param {any} [details]
   */
  constructor(message, status, details) {
    super(message);
    this.status = status;
    this.details = details;
  }
}

/**
 * @param {unknown} error
 * @param {number[]} statuses
 * @returns {error is RequestError}
 */
export const hasStatus = (error, ...statuses) => error instanceof RequestError && statuses.includes(error.status);

const UNREACHABLE = "The server cannot be reached. Check your connection.";

/**
 * For an error that is not the app's own, but that of a host before it.
 * @type {(status: number, method: string) => string}
 */
function hostsRefusal(status, method) {
  if (status >= 502) return UNREACHABLE;
  if (status === 413) return "It is larger than this app's host allows.";
  if (method === "GET") return `The server refused the request (error ${status}).`;
  return `This app's host refuses what the page sends (error ${status}), so files and rooms cannot work here.`;
}

/**
 * The server answers 202 while it works, and holds each request until it has news, so this asks again at once.
 * Addresses are relative, which keeps any prefix that the page has.
 * @param {string} path
 * @param {Listeners & { params?: Params, method?: string, body?: BodyInit }} [options]
 */
export async function request(path, { params = {}, method = "GET", body, signal, onProgress } = {}) {
  const query = String(new URLSearchParams(params));
  // Community Cloud lets Streamlit's own uploads through with this header.
  const xsrf = method !== "GET" && cookie("_streamlit_xsrf");
  const headers = new Headers(xsrf ? { "X-Xsrftoken": xsrf } : {});
  for (;;) {
    let response, content;
    try {
      response = await fetch(`api/${path}${query && `?${query}`}`, { method, body, headers, signal });
      content = await response.arrayBuffer();
    } catch {
      signal?.throwIfAborted();
      throw new RequestError(UNREACHABLE, 0);
    }
    signal?.throwIfAborted();
    const { status, ok } = response;
    const isJson = response.headers.get("content-type")?.startsWith("application/json");
    const json = isJson ? JSON.parse(new TextDecoder().decode(content)) : undefined;
    if (!ok) throw new RequestError(json?.error ?? hostsRefusal(status, method), status, json);
    // A host that is waking the app, or that wants a login, answers with a page of its own.
    if (response.headers.get("content-type")?.startsWith("text/html") && !path.endsWith(".html")) {
      throw new RequestError("The server is not ready. Reload the page.", 0);
    }
    if (status !== 202) return { json, content, headers: response.headers };
    onProgress?.(json.progress, json.scene);
  }
}

/** @type {(path: string, content: unknown, options?: Listeners & { params?: Params }) => Promise<any>} */
export const put = async (path, content, options) =>
  (await request(path, { ...options, method: "PUT", body: JSON.stringify(content) })).json;

/** A sandboxed frame may not even read its cookies. @param {string} name */
function cookie(name) {
  try {
    return document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];
  } catch {
    return undefined;
  }
}
