// Tests that run on the site at $UMBRACO_SITE, or else on an empty lab that asks for sign-in.
import { coldTest } from '../lab/test.ts';
import { Client } from './client.ts';
import { startEmptyLab } from './empty-lab.ts';
import { prepare } from './prepare.ts';

export { expect } from '@playwright/test';

export interface SeededSite {
  origin: string;
  /** One client for each of the seed's users, and for nobody. */
  as(user: string | null): Promise<Client>;
}

export const test = coldTest.extend<{ site: SeededSite }>({
  site: [
    async ({ umbraco }, use) => {
      const lab = process.env.UMBRACO_SITE ? undefined : await startEmptyLab(umbraco);
      const { origin } = new URL(lab?.url() ?? process.env.UMBRACO_SITE ?? '');
      const clients = new Map<string | null, Client>();
      const as = async (user: string | null): Promise<Client> => {
        const client = clients.get(user) ?? (await Client.open(origin, user));
        clients.set(user, client);
        return client;
      };
      await prepare(await as('admin'));
      await use({ origin, as });
      for (const client of clients.values()) await client.close();
      lab?.close();
    },
    { timeout: 600_000 },
  ],
});
