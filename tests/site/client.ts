// A site's Management API over HTTP alone, so that the site may be the lab or a real one.
import { createHash, randomUUID } from 'node:crypto';
import { request, type APIRequestContext } from '@playwright/test';
import { MANAGEMENT_API } from '../lab/api/route.ts';
import { PASSWORD } from '../lab/site/users.ts';

const SECURITY = `${MANAGEMENT_API}security/back-office`;
const REDACTED = '[redacted]';

export interface Answer<Body = unknown> {
  status: number;
  headers: Record<string, string>;
  /** Null where it is empty. */
  body: Body;
}

/** An upload, as the recordings write it. */
interface FileForm {
  Id: string;
  File: { name: string; type: string; base64: string };
}

function payload(path: string, body: unknown): object {
  if (path !== 'temporary-file') return { data: body };
  const { Id, File } = body as FileForm;
  return {
    multipart: { Id, File: { name: File.name, mimeType: File.type, buffer: Buffer.from(File.base64, 'base64') } },
  };
}

export const userNameOf = (user: string): string => `${user}@example.com`;

export class Client {
  readonly #http: APIRequestContext;
  readonly #grant: Record<string, string>;
  #isSignedIn = false;

  private constructor(http: APIRequestContext, origin: string) {
    this.#http = http;
    this.#grant = { client_id: 'umbraco-back-office', redirect_uri: `${origin}/umbraco/oauth_complete` };
  }

  /** Signs in as one of the seed's users, or as nobody. */
  static async open(origin: string, user: string | null): Promise<Client> {
    const client = new Client(await request.newContext({ baseURL: origin, ignoreHTTPSErrors: true }), origin);
    if (user) await client.#signIn(userNameOf(user));
    return client;
  }

  /** `path` is below the Management API, unless it starts with `/`. */
  async send<Body = unknown>(method: string, path: string, body?: unknown): Promise<Answer<Body>> {
    const url = path.startsWith('/') ? path : MANAGEMENT_API + path;
    const headers: Record<string, string> = this.#isSignedIn ? { Authorization: `Bearer ${REDACTED}` } : {};
    const options = { method, headers, timeout: 120_000, ...payload(path, body) };
    let response = await this.#http.fetch(url, options);
    if (response.status() === 401 && this.#isSignedIn) {
      await this.#token({ grant_type: 'refresh_token', refresh_token: REDACTED });
      response = await this.#http.fetch(url, options);
    }
    const text = await response.text();
    return {
      status: response.status(),
      headers: response.headers(),
      body: /^([[{]|null$)/.test(text) ? JSON.parse(text) : text || null,
    };
  }

  /** Gives the body, and throws on a refusal. */
  async ask<Body = unknown>(method: string, path: string, body?: unknown): Promise<Body> {
    const answer = await this.send<Body>(method, path, body);
    if (answer.status >= 300) throw new Error(`${method} ${path} got ${answer.status}: ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  close(): Promise<void> {
    return this.#http.dispose();
  }

  async #signIn(username: string): Promise<void> {
    const login = await this.#http.post(`${SECURITY}/login`, { data: { username, password: PASSWORD } });
    if (!login.ok())
      throw new Error(`${username} could not sign in (${login.status()}). Start the site with tests/site/run.`);
    const verifier = randomUUID() + randomUUID();
    const params = {
      ...this.#grant,
      response_type: 'code',
      scope: 'offline_access',
      state: randomUUID(),
      code_challenge: createHash('sha256').update(verifier).digest('base64url'),
      code_challenge_method: 'S256',
      prompt: 'consent',
    };
    await this.#http.get(`${SECURITY}/authorize`, { params, maxRedirects: 0 });
    await this.#token({ grant_type: 'authorization_code', code: REDACTED, code_verifier: verifier });
    this.#isSignedIn = true;
  }

  async #token(fields: Record<string, string>): Promise<void> {
    const response = await this.#http.post(`${SECURITY}/token`, { form: { ...this.#grant, ...fields } });
    if (!response.ok()) throw new Error(`The site gave no token (${response.status()}): ${await response.text()}`);
  }
}
