// Which unsaved edits are the person's. They are lost only with the person's approval.
import { fieldLabel, hasDraft, unsavedKeys, type DraftWorkspace } from '../drafts/draft.ts';
import { changedKeys, fieldsOf, type Fields } from '../drafts/fields.ts';
import { canonical } from '../editing/json.ts';
import { isPressable } from '../umbraco/buttons.ts';
import { lineage } from '../umbraco/dom.ts';
import { nameInWorkspace, type Workspace, type Workspaces } from '../umbraco/workspaces.ts';
import { isTextField, type Presence } from './presence.ts';

/** Something that the person entered and has not saved. */
export interface Loss {
  label: string;
  /** Changes when they edit it again, so that an approval covers only what they saw. */
  mark: string;
}

interface Authorship {
  unique: unknown;
  /** As last compared. */
  seen: Fields;
  theirs: Set<string>;
  /** Umbraco changes some values as it draws them, so changes count only once the person has been at work here. */
  isTouched: boolean;
}

/** Words in these are not meant to be kept, or outlast the page, as those in Copilot's chat do. */
const QUERIES =
  '[type=search], uui-combobox, [id*=search i], [id*=filter i], umb-search-modal, umb-collection-toolbar, uai-copilot-sidebar';

const textOf = (field: HTMLElement): string => ('value' in field ? String(field.value) : field.textContent);

export class PersonsEdits {
  readonly #workspaces: Workspaces;
  readonly #presence: Presence;
  readonly #authorships = new WeakMap<Workspace, Authorship>();
  /** The fields that they have typed in since they last pressed a button, and what each held before. */
  readonly #typed = new Map<HTMLElement, string>();
  /** When the agent's running edits began. */
  readonly #agentsEdits = new Set<{ since: number }>();
  /** Edits from before the host was there to see them. */
  #isFirstLook = navigator.userActivation?.hasBeenActive ?? true;

  constructor(workspaces: Workspaces, presence: Presence) {
    this.#workspaces = workspaces;
    this.#presence = presence;
    presence.listeners.add((event, path) => this.#onEvent(event, path));
  }

  #onEvent({ type }: Event, path: EventTarget[]): void {
    const elements = path.filter((each) => each instanceof Element);
    const isInModal = elements.some(({ localName }) => localName === 'umb-backoffice-modal-container');
    for (const workspace of this.#workspaces.all) {
      const known = this.#authorships.get(workspace);
      if (known?.isTouched && known.unique === uniqueOf(workspace)) continue;
      if (isInModal || path.includes(workspace.getHostElement())) this.#look(workspace).isTouched = true;
    }
    const { field } = this.#presence;
    if (type === 'pointerdown' && elements.some(isPressable)) this.#typed.clear();
    for (const each of this.#typed.keys()) if (!each.isConnected) this.#typed.delete(each);
    const isKept = field && isTextField(path[0]) && !elements.some((each) => each.matches(QUERIES));
    if (type === 'beforeinput' && isKept && !this.#typed.has(field)) this.#typed.set(field, textOf(field));
  }

  /** Puts whatever has changed since the last look down to the person, unless the agent or Umbraco did it. */
  #look(workspace: Workspace): Authorship {
    const seen = hasDraft(workspace) ? fieldsOf(workspace._data.getCurrent()) : {};
    const known = this.#authorships.get(workspace);
    if (!known || known.unique !== uniqueOf(workspace)) {
      const theirs = new Set(this.#isFirstLook && hasDraft(workspace) ? unsavedKeys(workspace) : []);
      const fresh = { unique: uniqueOf(workspace), seen, theirs, isTouched: false };
      this.#authorships.set(workspace, fresh);
      return fresh;
    }
    const isAgents = [...this.#agentsEdits].some(({ since }) => !this.#presence.actedSince(since));
    if (known.isTouched && !isAgents) for (const key of changedKeys(known.seen, seen)) known.theirs.add(key);
    known.seen = seen;
    return known;
  }

  /** Call this when the workspaces that were open at the host's start have been found. */
  takeStock(): void {
    for (const workspace of this.#workspaces.all) this.#look(workspace);
    this.#isFirstLook = false;
  }

  /** What changes during `work` is the agent's doing, unless the person acts meanwhile. */
  async byAgent<T>(work: () => Promise<T>): Promise<T> {
    const edit = { since: performance.now() };
    for (const workspace of this.#workspaces.all) this.keysIn(workspace);
    this.#agentsEdits.add(edit);
    try {
      return await work();
    } finally {
      for (const workspace of this.#workspaces.all) this.keysIn(workspace);
      this.#agentsEdits.delete(edit);
    }
  }

  /** The person has let the agent write over these. */
  release(workspace: Workspace, keys: string[]): void {
    for (const key of keys) this.#look(workspace).theirs.delete(key);
  }

  /** The fields that hold unsaved edits of theirs. */
  keysIn(workspace: Workspace): string[] {
    if (!hasDraft(workspace)) return [];
    const authorship = this.#look(workspace);
    const keys = authorship.theirs.size > 0 ? unsavedKeys(workspace).filter((key) => authorship.theirs.has(key)) : [];
    authorship.theirs = new Set(keys);
    return keys;
  }

  /** Their edits in some fields of a workspace, by default in all. */
  lossesIn(workspace: Workspace, keys?: string[]): Loss[] {
    if (hasDraft(workspace))
      return this.keysIn(workspace)
        .filter((key) => keys?.includes(key) ?? true)
        .map((key) => lossOf(workspace, key));
    // A block's workspace says only whether it has changes.
    const isEdited = this.#look(workspace).isTouched && workspace.getHasUnpersistedChanges?.();
    const typed = this.lossesAmong((field) => lineage(field).includes(workspace.getHostElement()));
    const label = nameInWorkspace(workspace) ?? `this ${workspace.getEntityType()}`;
    return isEdited ? [{ label, mark: label + typed.map(({ mark }) => mark).join() }] : [];
  }

  /** What they have typed into the fields that pass `test`. */
  lossesAmong(test: (field: HTMLElement) => boolean): Loss[] {
    const typed = [...this.#typed].filter(
      ([field, before]) => field.isConnected && textOf(field) !== before && test(field),
    );
    return typed.map(([field]) => ({ label: field.ariaLabel ?? 'a field', mark: textOf(field) }));
  }

  /** What they have typed below `root` where no workspace keeps track: on a dashboard, or in a modal's form. */
  looseLosses(root: Element): Loss[] {
    const hosts = this.#workspaces.all
      .filter((each) => 'getHasUnpersistedChanges' in each)
      .map((each) => each.getHostElement());
    return this.lossesAmong(
      (field) => lineage(field).includes(root) && !lineage(field).some((each) => hosts.includes(each)),
    );
  }
}

const uniqueOf = (workspace: Workspace): unknown =>
  hasDraft(workspace) ? workspace._data.getCurrent()?.unique : undefined;

function lossOf(workspace: DraftWorkspace, key: string): Loss {
  return { label: fieldLabel(workspace, key), mark: key + canonical(fieldsOf(workspace._data.getCurrent())[key]) };
}
