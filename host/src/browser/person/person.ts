import type { Workspaces } from '../umbraco/workspaces.ts';
import { PersonsEdits } from './edits.ts';
import { Journal } from './journal.ts';
import { KeyGuard } from './key-guard.ts';
import { Presence } from './presence.ts';

/** The signed-in person, who has the right of way. */
export class Person {
  readonly presence = new Presence();
  readonly keyGuard = new KeyGuard(this.presence);
  readonly journal = new Journal();
  readonly edits: PersonsEdits;

  constructor(workspaces: Workspaces) {
    this.edits = new PersonsEdits(workspaces, this.presence);
  }
}
