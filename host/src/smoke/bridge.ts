// What the driver and its script in the page know of each other.
import type { Incident, Outcome, Step } from './generated/types.ts';

/** An incident, or the stack of a request that failed. Only the driver sees every request, and only the page a stack. */
export type Heard = Omit<Incident, 'number'> | { sentTo: string; stack?: string };

/** Where a fresh page starts. Nothing is there, so no view is drawn before its turn. */
export const NOWHERE = 'section/backoffice-navigator-smoke';

export interface SmokeBridge {
  /** Set once the backoffice has started. */
  take?: (step: Step, timeoutMs: number) => Promise<Outcome | 'signed-out'>;
  /** The aliases of the bundles and entry points that have not finished starting. */
  starting: Set<string>;
  /** The stack of each call that registered a manifest by itself, by alias. */
  registrations: Record<string, string>;
  /** The keys that were asked for and have no term. */
  missedKeys: Set<string>;
}

declare global {
  interface Window {
    __backofficeSmoke?: SmokeBridge;
    __backofficeSmokeHears(heard: Heard): Promise<void>;
  }
}
