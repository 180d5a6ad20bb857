import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { Account } from '../site/users.ts';

/** Each is named after the cookie that carries it. */
export type Ticket = 'UMB_UCONTEXT' | 'umbPkceCode' | 'umbAccessToken' | 'umbRefreshToken';

interface Grant {
  ticket: Ticket;
  account: Account;
  issued: number;
  /** The PKCE challenge of a code. */
  challenge?: string;
}

/** Who is signed in. Scripts see only `[redacted]` for a token: the tokens themselves are HttpOnly cookies. */
export class Sessions {
  /** Set it before the page loads. While it is false, every request comes from the lab's `user`. */
  required = false;
  /** The lifetime of an access token, in seconds. The rest last four times as long, as does the client's session. */
  expiresIn = 300;
  readonly #grants = new Map<string, Grant>();

  /** Gives the `Set-Cookie` header. */
  issue(ticket: Ticket, account: Account, challenge?: string): string {
    const secret = randomUUID();
    this.#grants.set(secret, { ticket, account, challenge, issued: Date.now() });
    return `${ticket}=${secret}; path=/; httponly; samesite=${ticket === 'UMB_UCONTEXT' ? 'lax' : 'strict'}`;
  }

  find(ticket: Ticket, { cookie = '' }: IncomingHttpHeaders): Grant | undefined {
    const grant = this.#grants.get(new RegExp(`\\b${ticket}=([^;]+)`).exec(cookie)?.[1] ?? '');
    const lifetime = this.expiresIn * (ticket === 'umbAccessToken' ? 1000 : 4000);
    return grant?.ticket === ticket && Date.now() - grant.issued < lifetime ? grant : undefined;
  }

  /** The next request gets 401, and a renewal succeeds. */
  expireTokens(): void {
    for (const [secret, { ticket }] of this.#grants) if (ticket === 'umbAccessToken') this.#grants.delete(secret);
  }

  /** The next request gets 401, and so the person must sign in again. */
  endSessions(): void {
    this.#grants.clear();
  }
}
