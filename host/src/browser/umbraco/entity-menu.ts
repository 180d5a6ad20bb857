import { LONGEST_TIMER_MS } from '../activity/timers.ts';
import type { Call } from '../calls/call.ts';
import type { StagedEntity } from './entity-stage.ts';
import { watchPermitted, type Permitted } from './extensions.ts';
import type { ActionApi, Manifest } from './types.ts';

export type Action = Permitted<ActionApi>;

export interface EntityMenu {
  entityAction: Action[];
  entityCreateOptionAction: Action[];
}

/** The menu has no element to fall back on. */
const canBeDrawn = ({ manifest }: Action): boolean => Boolean(manifest.element ?? manifest.js ?? manifest.elementName);

/** What Umbraco permits for a staged entity, once every condition has had its say. */
export async function entityMenu(call: Call, { entity, host }: StagedEntity): Promise<EntityMenu> {
  const selection = {
    filter: (manifest: Manifest) => Boolean(manifest.forEntityTypes?.includes(entity.entityType)),
    apiArguments: ({ meta }: Manifest) => [{ ...entity, meta }],
  };
  const actions = watchPermitted<ActionApi>(call.backoffice, host, { type: 'entityAction', ...selection });
  const options = watchPermitted<ActionApi>(call.backoffice, host, { type: 'entityCreateOptionAction', ...selection });
  await call.settle();

  // The first evaluation is not final: a package's condition may be waiting on a timer.
  const permitted = [...actions(), ...options()].map(({ manifest }) => manifest.alias);
  if (call.ask('mayPermitLater', { entityType: entity.entityType, permitted })) await call.settle(LONGEST_TIMER_MS);
  return { entityAction: actions().filter(canBeDrawn), entityCreateOptionAction: options() };
}
