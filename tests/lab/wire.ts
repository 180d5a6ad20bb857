// Requests and answers as bytes.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { DROP, type ApiResponse } from './api/route.ts';

const MIME: Partial<Record<string, string>> = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.html': 'text/html',
};

/** JSON, or a form's fields with each file as an `Upload`. */
export async function readBody(request: IncomingMessage): Promise<unknown> {
  const bytes = await buffer(request);
  const type = request.headers['content-type'] ?? '';
  if (bytes.length === 0) return undefined;
  if (!type.includes('form')) return JSON.parse(bytes.toString());
  const form = await new Response(new Uint8Array(bytes), { headers: { 'Content-Type': type } }).formData();
  const fields: Record<string, unknown> = {};
  for (const [name, value] of form) {
    fields[name] =
      typeof value === 'string' ? value : { name: value.name, bytes: Buffer.from(await value.arrayBuffer()) };
  }
  return fields;
}

/** Gives the status, which is 404 without content. */
export function sendFile(
  response: ServerResponse,
  extension: string,
  content: string | Buffer | undefined,
  headers = {},
): number {
  return response
    .writeHead(content === undefined ? 404 : 200, {
      'Content-Type': MIME[extension] ?? 'application/octet-stream',
      ...headers,
    })
    .end(content).statusCode;
}

export function sendAnswer(response: ServerResponse, answer: ApiResponse): void {
  if (answer === DROP) {
    // Chromium repeats a request whose connection just closes, but not one whose answer is garbled.
    response.socket?.end('HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n');
    return;
  }
  const { status = 200, headers, json, text = '' } = answer;
  const payload = json === undefined ? text : JSON.stringify(json);
  response.writeHead(status, {
    'Content-Length': Buffer.byteLength(payload),
    ...(payload && { 'Content-Type': MIME['.json'] }),
    ...headers,
  });
  response.end(payload);
}
