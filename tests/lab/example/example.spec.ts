import { expect, id, installExample, openBackoffice, test } from '../test.ts';

test('the example package works by clicks alone', async ({ lab, page }) => {
  installExample(lab);
  await openBackoffice(page, lab.url('section/forms'));
  const row = (name) => page.locator(`umb-section-sidebar uui-menu-item[label="${name}"]`);
  const modal = page.locator('umb-backoffice-modal-container');
  const runAction = async (name, alias) => {
    await row(name).locator('#label-button').first().hover();
    await row(name).locator('umb-entity-actions-dropdown #dropdown-button').first().click();
    await page
      .locator(`uui-menu-item[data-mark="entity-action:Acme.EntityAction.Form.${alias}"]`)
      .filter({ visible: true })
      .click();
  };

  await row('Forms').locator('#caret-button').first().click();
  await row('Marketing').locator('#caret-button').first().click();
  await runAction('Newsletter', 'ClearEntries');
  await modal.getByRole('button', { name: 'Clear entries' }).click();
  await expect.poll(() => lab.site.get('newsletter').fields.entryCount).toBe(0);

  await runAction('Marketing', 'Create');
  await modal.getByText('Contact form').click();
  await page.locator('umb-workspace-header-name-editable input').fill('Ask us');
  await page.getByTestId('workspace-action:Acme.WorkspaceAction.Form.Save').click();
  await expect(page).toHaveURL(/acme-form\/edit\//);
  expect(lab.site.nodes.at(-1)).toMatchObject({
    name: 'Ask us',
    parent: id('marketing'),
    fields: { fields: [{ label: 'Email' }, { label: 'Message' }] },
  });
});
