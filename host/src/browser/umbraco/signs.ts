// Whether a click did anything at all. A page ignores one in silence, and that must not pass for done.
import type { Call } from '../calls/call.ts';
import { failure, nextCall, type Result } from '../calls/result.ts';
import { fieldsIn } from '../editing/page/fields.ts';
import { descendants } from './dom.ts';
import { toJson } from './dump.ts';

/** A button marks these on itself whatever its handler does. */
const OF_ANY_CLICK = ['pristine', 'tabindex'];

/** Watches what follows a click, and corrects the outcome of one that left no sign. */
export class Signs {
  readonly #call: Call;
  readonly #root: Element;
  #before?: string;
  #hasRedrawn = false;

  constructor(call: Call, root: Element) {
    this.#call = call;
    this.#root = root;
  }

  after(click: () => void): void {
    this.#before = this.#state;
    const observer = new MutationObserver((records) => {
      this.#hasRedrawn ||= records.some(({ attributeName }) => !OF_ANY_CLICK.includes(attributeName ?? ''));
    });
    this.#call.defer(() => observer.disconnect());
    const roots = [this.#root, ...descendants(this.#root)].flatMap(({ shadowRoot }) => shadowRoot ?? []);
    for (const root of [this.#root, ...roots])
      observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    click();
  }

  judge(label: string, outcome: Result): Result {
    const isSeen = this.#hasRedrawn || this.#call.ownRequests.length > 0 || this.#before !== this.#state;
    if (isSeen || outcome.isError || outcome.notifications) return outcome;
    const error = `\`${label}\` was pressed, and nothing followed: no request to the site, no dialog, no change on the page.`;
    return {
      ...outcome,
      clicked: undefined,
      completed: false,
      uncertain: true,
      ...failure('uncertain', error, nextCall('umbraco_get_page_content')),
    };
  }

  /** What can change with no change to the elements. */
  get #state(): string {
    const { modals, workspaces } = this.#call.backoffice;
    return toJson([
      location.href,
      modals.open.map(({ key }) => key),
      workspaces.all.map((workspace) => workspace.getData?.()),
      fieldsIn(this.#root).map(({ value }) => value),
      descendants(this.#root).filter((element) => element.matches(':popover-open')).length,
    ]);
  }
}
