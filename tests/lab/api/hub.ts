// The SignalR hub by which the server tells every open backoffice of a change. While connected, the client caches.
import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import type { SiteNode } from '../site/site.ts';
import { route, type Route } from './route.ts';

export const HUB = '/umbraco/serverEventHub';

const SEPARATOR = '\x1e';
const PING = 6;

const frame = (message: object): string => JSON.stringify(message) + SEPARATOR;

function sourceOf(kind: string): string {
  const name = kind.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
  return `Umbraco:CMS:${kind === 'dictionary' ? 'DictionaryItem' : name}`;
}

export class Hub {
  readonly #sockets = new WebSocketServer({ noServer: true });

  accept(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    this.#sockets.handleUpgrade(request, socket, head, (client) => {
      client.on('error', () => client.terminate());
      // The client speaks first: its handshake, and then a ping every 15 seconds.
      client.on('message', (data) => client.send(frame(String(data).includes('"protocol"') ? {} : { type: PING })));
    });
  }

  /** The API calls this after each write. A test that changes `site` itself may do the same. */
  announce(
    { kind, id }: Pick<SiteNode, 'kind' | 'id'>,
    eventType: 'Created' | 'Updated' | 'Trashed' | 'Deleted',
  ): void {
    const event = { eventType, eventSource: sourceOf(kind), key: id };
    for (const client of this.#sockets.clients) client.send(frame({ type: 1, target: 'notify', arguments: [event] }));
  }

  close(): void {
    for (const client of this.#sockets.clients) client.terminate();
  }
}

export const hubRoutes: Route[] = [
  route('POST', `${HUB}/negotiate`, () => ({
    json: {
      negotiateVersion: 1,
      connectionId: randomUUID(),
      connectionToken: randomUUID(),
      availableTransports: [{ transport: 'WebSockets', transferFormats: ['Text', 'Binary'] }],
    },
  })),
];
