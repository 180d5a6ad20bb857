import type { Backoffice } from '../backoffice.ts';
import { Collection } from '../editing/collection/collection.ts';
import type { Consequence } from '../generated/engine.ts';
import { askPerson } from '../person/approval-dialog.ts';
import { toJson } from '../umbraco/dump.ts';
import { manifestOf } from '../umbraco/extensions.ts';
import { choiceIn } from '../umbraco/modal-choice.ts';
import { itemIn } from '../umbraco/workspaces.ts';
import type { Approval, Call, Invocation, Subject } from './call.ts';
import { asResult, type Result } from './result.ts';
import { entryOf, repeatOf } from './undelivered.ts';

const DECLINED = { completed: false, cancelled: true, reason: 'The signed-in person declined.' };
const LAPSED = {
  completed: false,
  cancelled: true,
  lapsed: true,
  reason: 'The item, its values or the selection changed while the person was being asked, so nothing was done.',
};

/** All that a call's effect depends on. Values count only where it is the open item that it concerns. */
function situationOf(backoffice: Backoffice, withValues: boolean): string {
  const { modals, workspaces } = backoffice;
  return toJson({
    href: location.href,
    items: workspaces.all.map((each) => [itemIn(each)?.unique, withValues && JSON.stringify(each.getData?.())]),
    modals: modals.working.map((modal) => [modal.key, choiceIn(backoffice, modal)]),
    selection: Collection.onScreen(backoffice)?.selection,
  });
}

function consequenceOf(call: Call, subject: Subject, details: Result): Consequence {
  const { backoffice } = call;
  const manifest = subject.action ? manifestOf(backoffice, subject.action) : undefined;
  const given = details as Partial<Omit<Consequence, 'children'>> & {
    name?: string;
    children?: { total: number; names: string[] };
  };
  const names = (subject.items ?? call.items).flatMap(({ name }) => name || []);
  const items = given.items ?? (given.name ? [given.name] : names);
  const byTool = (): string =>
    call.ask('describe', call.invocation.tool).description.replace(/\.( .*)?$/s, items.length > 0 ? ':' : '');
  return {
    action: given.action ?? (manifest ? backoffice.labelOf(manifest) : byTool()),
    items,
    cultures: given.cultures ?? [],
    picked: given.picked ?? [],
    changes: given.changes ?? [],
    children: given.children?.names ?? [],
    childCount: given.children?.total ?? 0,
    loses: given.loses ?? [],
    risk: given.risk,
  };
}

/** Asks the person about one effect at a time. An approved call runs at once, and repeating it gives its result. */
export class Approvals {
  /** Runs an approved call in its turn, if `mayRun` still says so then. */
  run?: (invocation: Invocation, mayRun: () => boolean) => Promise<Result | undefined>;

  readonly #backoffice: Backoffice;
  #waiting?: { id: number; situation: () => string; lapse: () => void; pending: Result };

  constructor(backoffice: Backoffice) {
    this.#backoffice = backoffice;
    window.addEventListener('changestate', () => this.review());
  }

  /** What a call is told while the person decides on it. */
  get pending(): Result {
    return this.#waiting?.pending ?? { completed: false, pending: true };
  }

  request(call: Call, subject: Subject, details: Result, grant: Omit<Approval, 'id'>): Result {
    const { engine, person, undelivered, workspaces } = this.#backoffice;
    const isOpen = (unique: string | null): boolean => workspaces.all.some((each) => itemIn(each)?.unique === unique);
    const withValues = grant.losses.length > 0 || (subject.items ?? call.items).some(({ unique }) => isOpen(unique));
    const situation = (): string => situationOf(this.#backoffice, withValues);
    const wording = engine.ask('word', consequenceOf(call, subject, details));
    const { invocation } = call;
    const id = engine.ask('askPerson', { call: entryOf(call), situation: situation(), id: invocation.approval?.id });

    person.keyGuard.arm(() => false);
    const dialog = askPerson(wording, invocation.tool, invocation.input);
    let refused: Result = DECLINED;
    const why = grant.isOfPolicy ? '' : ', as they would lose unsaved edits';
    const reason = `The signed-in person is being asked${why}. It runs when they allow it; repeat this call to learn the outcome.`;
    const pending = { completed: false, pending: true, reason, asked: wording.headline, next: repeatOf(call) };
    const lapse = (): void => {
      refused = LAPSED;
      dialog.close();
    };
    this.#waiting = { id, situation, lapse, pending };
    void dialog.answer.then((isAllowed) => {
      this.#waiting = undefined;
      if (!isAllowed || !this.run) return undelivered.resolve(id, refused);
      const mayRun = (): boolean => engine.ask('approve', { id, situation: situation() });
      const outcome = this.run({ ...invocation, approval: { id, ...grant } }, mayRun);
      undelivered.follow(
        id,
        outcome.then((result) => result ?? LAPSED, asResult),
      );
    });
    return pending;
  }

  withdraw(): void {
    this.#waiting?.lapse();
  }

  /** Takes the question back if its effect is no longer what the dialog says. */
  review(): void {
    const waiting = this.#waiting;
    if (waiting && !this.#backoffice.engine.ask('holds', { id: waiting.id, situation: waiting.situation() }))
      waiting.lapse();
  }
}
