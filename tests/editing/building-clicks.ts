// The jobs of `building.ts` by hand, each in the fewest steps that a person who knows the site would take.
import type { Locator, Page } from '@playwright/test';
import type { BUILDING_JOBS } from './building.ts';
import { seen, type Step } from './clicks.ts';
import { PIXEL } from './pixel.ts';

export function buildingClicksFor(page: Page): Record<keyof typeof BUILDING_JOBS, Step[]> {
  const modal = page.locator('umb-backoffice-modal-container');
  const main = page.locator('umb-section-main');
  const click =
    (target: Locator): Step =>
    () =>
      target.click();
  const type =
    (target: Locator, text: string): Step =>
    () =>
      target.fill(text);
  const marked = (mark: string): Locator => page.locator(`[data-mark="${mark}"]`).filter({ visible: true });
  const button = (name: string, scope = modal): Step => click(scope.getByLabel(name, { exact: true }).last());
  const section = (alias: string): Step => click(marked(`section-link:Umb.Section.${alias}`));
  const save = (kind: string): Step => seen(click(marked(`workspace-action:Umb.WorkspaceAction.${kind}.Save`)));
  const row = (name: string): Locator => page.locator(`umb-section-sidebar uui-menu-item[label="${name}"]`);
  const createUnder =
    (name: string): Step =>
    async () => {
      await row(name).locator('#label-button').first().hover();
      await row(name).locator('umb-entity-actions-bundle > uui-action-bar > uui-button').first().click();
    };
  const createAtRoot = click(
    page
      .locator('umb-section-sidebar umb-entity-actions-bundle')
      .first()
      .getByLabel(/^Create/)
      .last(),
  );
  const option = (name: string): Step => click(modal.getByText(new RegExp(`^${name}(\\.\\.\\.|…)?$`)).last());
  const name = main.locator('input[aria-label^="Enter a name"]');

  const addProperty = (label: string, editor: string, dataType: string): Step[] => [
    seen(click(main.getByLabel('Add property').last())),
    type(modal.locator('umb-input-with-alias input[aria-label^="Enter a name"]'), label),
    seen(button('Select Property Editor')),
    option(editor),
    option(dataType),
    seen(button('Submit')),
  ];

  return {
    'build a type and a page': [
      section('Settings'),
      createUnder('Document Types'),
      option('Document Type'),
      type(name, 'Event'),
      ...addProperty('Venue', 'Text Box', 'Textstring'),
      ...addProperty('Programme', 'Text Area', 'Textarea'),
      seen(click(marked('workspace:view-link:Umb.WorkspaceView.DocumentType.Structure'))),
      click(main.locator('uui-toggle').first()),
      save('DocumentType'),
      seen(section('Content')),
      createAtRoot,
      click(modal.locator('uui-ref-node-document-type', { hasText: 'Event' })),
      type(name, 'Fair'),
      seen(type(main.locator('umb-property-editor-ui-text-box input'), 'Odense')),
      save('Document'),
    ],
    'upload and pick an image': [
      click(row('Party').locator('#label-button')),
      click(main.locator('umb-input-rich-media #btn-add')),
      // The picker selects what is uploaded in it.
      () => modal.locator('input[type=file]').setInputFiles({ name: 'Cake.png', mimeType: 'image/png', buffer: PIXEL }),
      button('Choose'),
      save('Document'),
    ],
    'add a user to a group': [
      section('Users'),
      click(row('Users').locator('#label-button')),
      click(main.getByText('writer', { exact: true })),
      click(main.locator('umb-user-group-input #btn-add')),
      click(modal.locator('umb-user-group-ref', { hasText: 'Editors' })),
      seen(button('Choose')),
      save('User'),
    ],
    'add a dictionary item': [
      section('Translation'),
      createAtRoot,
      type(name, 'Back'),
      seen(type(main.locator('textarea[name="en-US"]'), 'Go back')),
      seen(type(main.locator('textarea[name="da-DK"]'), 'Tilbage')),
      save('Dictionary'),
    ],
    'make a data type': [
      section('Settings'),
      createUnder('Data Types'),
      option('Data Type'),
      type(name, 'Teaser'),
      seen(click(main.locator('#btn-add'))),
      option('Text Area'),
      type(marked('property:maxChars').locator('input'), '160'),
      save('DataType'),
    ],
  };
}
