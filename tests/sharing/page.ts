// What the tests of a shared page have in common: one open backoffice, a person's hands, and the server's own word.
import { installEditorial, installNews } from '../lab/test.ts';
import { doc, expect, id, sharing } from '../browser/agent.ts';

export { doc, expect, id, problem, users } from '../browser/agent.ts';

export const hrefOf = (key) => `section/content/workspace/document/edit/${id(key)}`;
export const stored = (lab, key, alias = 'title') =>
  lab.site.get(key).values.find((each) => each.alias === alias && each.culture !== 'da-DK')?.value;
export const named = (lab, name) => lab.site.nodes.filter((node) => node.name?.startsWith(name));

export class Person {
  constructor(page) {
    this.page = page;
    this.approval = page.locator('backoffice-navigator-approval');
  }

  field(alias = 'title') {
    return this.page.locator(`umb-property[data-mark="property:${alias}"]`).locator('input, .tiptap').first();
  }

  /** Follows a link, as the tree's would take them. */
  async open(key) {
    await this.page.evaluate((href) => history.pushState(null, '', href), hrefOf(key));
    await this.shows(key);
  }

  async shows(key) {
    await expect(this.page).toHaveURL(new RegExp(`${id(key)}/`));
    await expect(this.page.getByTestId('input:entity-name').locator('input')).toHaveValue(new RegExp(`^${key}`, 'i'));
    await this.letsFocusSettle();
  }

  /** With or without an agent, Umbraco focuses the name 200 ms after drawing it. A later timer as long fires after that. */
  letsFocusSettle() {
    return this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 200)));
  }

  async type(text, alias = 'title', delay = 0) {
    await this.field(alias).click();
    await this.page.keyboard.press('Control+End');
    await this.page.keyboard.type(text, { delay });
  }

  answer(name, options) {
    return this.approval.getByRole('button', { name }).click(options);
  }
}

/** A `test` with `agent` (on the page API, so that toolset tools need no wrapping) and `person`. */
export function sharedPage({ prepare, ...options } = {}) {
  const test = sharing({
    native: false,
    ...options,
    prepare(lab, page) {
      installEditorial(lab);
      if (options.news) installNews(lab);
      return prepare?.(lab, page);
    },
  });
  return test.extend({ person: ({ page }, use) => use(new Person(page)) });
}

export const open = (agent, key) => agent.call('open_document', { documentKey: id(key), discardChanges: true });
export const trash = (agent, key) => agent.try('run_entity_action', { ...doc(id(key)), action: 'Trash' });
