import type { IRouterSlot } from '@umbraco-cms/backoffice/router';
import type { Sent } from '../activity/requests.ts';
import type { Backoffice } from '../backoffice.ts';
import { lineage, queryAll } from './dom.ts';
import { isLoaded } from './workspaces.ts';

const ROUTABLE = 'umb-routable-workspace';

/** One of Umbraco's nested routers. Its own type leaves out the part of the address that has reached it. */
type Slot = IRouterSlot & { getPathFragment(): string };

const isInAddress = (fragment = ''): boolean => location.pathname.includes(fragment);

/** The second router beside it is for its modals. */
const isOfWorkspace = (slot: IRouterSlot): boolean =>
  lineage(slot).at(2)?.localName === ROUTABLE && !slot.previousElementSibling;

/**
 * A workspace loads one item after another into itself and cancels nothing, so it ends up with whichever answer came
 * last, or with parts of two. Where an agent has a hand in such a crossing, this has Umbraco make the workspace afresh.
 */
export class CrossedLoads {
  readonly #backoffice: Backoffice;
  /** Those of the agent's step, while one runs. */
  #requests?: Sent[];

  constructor(backoffice: Backoffice) {
    this.#backoffice = backoffice;
    // Whether the address before this one, and this one, were set during an agent's step.
    let [wasAgents, isAgents] = [false, false];
    window.addEventListener('changestate', () => {
      [wasAgents, isAgents] = [isAgents, Boolean(this.#requests)];
      if (!(wasAgents || isAgents) || !this.#isLoading) return;
      const [routable] = queryAll(backoffice.element, ROUTABLE);
      const slot = routable && queryAll<Slot>(routable, 'router-slot').at(0);
      if (slot && !isInAddress(slot.match?.fragments.consumed)) this.#renew(slot);
    });
    // An address takes a frame to pass each router, so a router may set out for one that has already been left.
    window.addEventListener('navigationend', ({ detail: { slot, match } }) => {
      if (!(wasAgents || isAgents) || isInAddress(match.fragments.consumed)) return;
      if (isOfWorkspace(slot)) this.#renew(slot as Slot);
      else if (slot.match === match) void slot.render();
    });
  }

  /** Call this as an agent's step starts. */
  watchStep(requests: Sent[], end: AbortSignal): void {
    this.#requests = requests;
    end.addEventListener('abort', () => this.#requests === requests && (this.#requests = undefined));
  }

  /** After an action, a workspace may read its item again, and shows the old copy meanwhile. */
  get #isLoading(): boolean {
    const [workspace] = this.#backoffice.workspaces.all;
    const isRereading = ({ method, path, endedAt }: Sent): boolean =>
      method === 'GET' && !endedAt && path.endsWith(`/${workspace?.getUnique?.()}`);
    return !workspace || !isLoaded(workspace) || Boolean(this.#requests?.some(isRereading));
  }

  /** Waits for the new address to reach the workspace, whose successor would otherwise load the old one again. */
  #renew(slot: Slot): void {
    requestAnimationFrame(() => {
      const { all } = this.#backoffice.workspaces;
      if (!slot.isConnected || all.some((each) => each.getHasUnpersistedChanges?.())) return;
      if (!isInAddress(slot.getPathFragment())) return this.#renew(slot);
      const frame = lineage(slot).at(3) as Element & { entityType?: string };
      const { entityType } = frame;
      frame.entityType = 'none';
      frame.entityType = entityType;
    });
  }
}
