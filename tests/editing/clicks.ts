// The jobs of `jobs.ts` by hand, each in the fewest steps that a person who knows the site would take.
import type { Locator, Page } from '@playwright/test';
import type { JOBS } from './jobs.ts';

/** One action. An agent reads the page before it, unless an earlier look has given it the target's reference. */
export type Step = (() => Promise<unknown>) & { isSeen?: boolean };

export const seen = (step: Step): Step => Object.assign(() => step(), { isSeen: true });

export function clicksFor(page: Page): Record<keyof typeof JOBS, Step[]> {
  const modal = page.locator('umb-backoffice-modal-container');
  const sidebar = page.locator('umb-section-sidebar');
  const row = (name: string, tree = sidebar): Locator => tree.locator(`uui-menu-item[label="${name}"]`);
  const click =
    (target: Locator): Step =>
    () =>
      target.click();
  const type =
    (target: Locator, text: string): Step =>
    () =>
      target.fill(text);

  const expand = (tree: Locator, ...names: string[]): Step[] =>
    names.map((name) => click(row(name, tree).locator('#caret-button').first()));
  const choose = (name: string, tree = sidebar): Step => click(row(name, tree).locator('#label-button').first());
  const act = (name: string, alias: string): Step[] => [
    async () => {
      await row(name).locator('#label-button').first().hover();
      await row(name).locator('umb-entity-actions-dropdown #dropdown-button').first().click();
    },
    click(page.locator(`uui-menu-item[data-mark="entity-action:${alias}"]`).filter({ visible: true })),
  ];
  const answer = (name: string | RegExp): Step => click(modal.getByRole('button', { name, exact: true }).last());
  const press = (alias: string): Step => click(page.locator(`uui-button[data-mark="workspace-action:${alias}"]`));
  const openBlock = (scope: Locator): Step => click(scope.locator('umb-ref-list-block').first());

  const name = page.locator('[data-mark="input:entity-name"] input, umb-workspace-header-name-editable input').first();
  const block = modal.locator('umb-block-workspace-editor').last();
  const title = page.locator('umb-property-editor-ui-text-box input').first();
  const save = seen(press('Umb.WorkspaceAction.Document.Save'));
  const update = (depth: number): Step => seen(click(modal.getByRole('button', { name: 'Update' }).nth(depth)));
  const forms = [click(page.locator('[data-mark="section-link:Acme.Section.Forms"]')), ...expand(sidebar, 'Forms')];

  return {
    'create a page': [
      ...expand(sidebar, 'Home'),
      ...act('About', 'Umb.EntityAction.Document.Create'),
      click(modal.locator('uui-ref-node-document-type').first()),
      type(name, 'Careers'),
      seen(type(title, 'Join us')),
      save,
    ],
    'publish a page': [
      ...expand(sidebar, 'Home'),
      choose('Contact'),
      press('Umb.WorkspaceAction.Document.SaveAndPublish'),
    ],
    'rename a page': [...expand(sidebar, 'Home', 'About'), choose('Team'), type(name, 'People'), save],
    'translate a page': [
      ...expand(sidebar, 'Home'),
      choose('Sale'),
      click(page.locator('umb-document-workspace-split-view-variant-selector #toggle')),
      click(page.locator('button.switch-button').filter({ hasText: 'Danish' }).first()),
      type(name, 'Udsalg'),
      seen(type(title, 'Spar nu')),
      save,
      answer('Save'),
    ],
    'trash a page': [
      ...expand(sidebar, 'Home', 'About'),
      ...act('History', 'Umb.EntityAction.Document.RecycleBin.Trash'),
      answer('Trash'),
    ],
    'move a page': [
      ...expand(sidebar, 'Home', 'Products'),
      ...act('Widget', 'Umb.EntityAction.Document.MoveTo'),
      choose('About', modal),
      seen(answer(/^(Move|Choose)$/)),
    ],
    'edit a nested block': [
      ...expand(sidebar, 'Home'),
      choose('Our story'),
      openBlock(page.locator('umb-section-main')),
      openBlock(block),
      openBlock(block),
      type(block.locator('umb-property-editor-ui-text-box input'), 'New words'),
      update(2),
      update(1),
      update(0),
      save,
    ],
    'create a form': [
      ...forms,
      ...act('Marketing', 'Acme.EntityAction.Form.Create'),
      click(modal.getByText('Blank form')),
      type(name, 'Survey'),
      seen(press('Acme.WorkspaceAction.Form.Save')),
    ],
    'move a form': [
      ...forms,
      ...act('Feedback', 'Acme.EntityAction.Form.MoveTo'),
      ...expand(modal, 'Marketing'),
      choose('Events', modal),
      seen(answer(/^(Move|Choose)$/)),
    ],
    'delete a form': [
      ...forms,
      ...expand(sidebar, 'Marketing'),
      ...act('Newsletter', 'Acme.EntityAction.Form.Delete'),
      answer('Delete'),
    ],
  };
}
