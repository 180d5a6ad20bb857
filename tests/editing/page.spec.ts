import { expect, test } from './editor.ts';

// A package's dashboard, of which the registry knows only the name.
const DASHBOARD = `
  import { UmbElementMixin } from '@umbraco-cms/backoffice/element-api';
  const many = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join('');
  class Stock extends UmbElementMixin(HTMLElement) {
    connectedCallback() {
      super.connectedCallback();
      const root = this.attachShadow({ mode: 'open' });
      root.innerHTML = \`<h2>Stock</h2><p>Counted today</p><p hidden>Unseen</p><div id="inner"></div>
        <table><tr><th>Item</th><th>Left</th></tr><tr><td>Bolts</td><td>4</td></tr></table>
        <uui-table><uui-table-head><uui-table-head-cell>Shop</uui-table-head-cell></uui-table-head>
          <uui-table-row><uui-table-cell>North</uui-table-cell></uui-table-row></uui-table>
        <div data-webmcp-ignore>Private <a href="private">link</a><input aria-label="Private"></div>
        <form>
          <uui-input label="Title"></uui-input><uui-textarea label="Notes"></uui-textarea>
          <uui-toggle label="Active"></uui-toggle><uui-select label="Size"></uui-select>
          <label>Count <input type="number" value="1"></label><input aria-label="Code" value="A" readonly>
          <input type="password" aria-label="Pin" value="hunter2"><input type="hidden" name="token" value="hunter2">
          <uui-input-password label="Phrase" value="hunter2"></uui-input-password>
          <button>Send</button>
        </form>\`;
      root.querySelector('#inner').attachShadow({ mode: 'open' }).innerHTML = '<a href="section/media">Deep link</a>';
      root.querySelector('uui-select').options = [{ name: 'Small', value: 's' }, { name: 'Large', value: 'l' }];
      window.heard = [];
      for (const each of root.querySelectorAll('form > *')) {
        each.addEventListener('change', () => heard.push(each.localName === 'uui-toggle' ? each.checked : each.value));
      }
      root.querySelector('form').addEventListener('submit', (event) => (event.preventDefault(), heard.push('submitted')));
      window.overfill = () => (root.innerHTML = many(250, (n) => \`<p>\${'word '.repeat(9)}<a href="x">\${n}</a><input></p>\`) +
        many(12, () => \`<table>\${many(60, (n) => \`<tr><td>\${n}</td></tr>\`)}</table>\`));
    }
  }
  customElements.define('test-stock', Stock);
  export const manifests = [{
    type: 'dashboard', alias: 'Test.Dashboard.Stock', name: 'Stock', element: Stock, meta: { label: 'Stock', pathname: 'stock' },
  }];`;

test("a package's dashboard is read and filled through shadow roots", async ({ lab, page, edit }) => {
  lab.plugins.addBundle('Stock', DASHBOARD);
  const { agent, tool, attempt } = await edit();
  await agent.call('navigate', { path: 'section/content/dashboard/stock' });

  expect((await tool('get_page_info')).headings).toEqual(['Stock']);
  const content = await tool('get_page_content');
  expect(content.text).toContain('Stock Counted today Deep link');
  expect(content.tables).toEqual([
    { columns: ['Item', 'Left'], rows: [['Bolts', '4']] },
    { columns: ['Shop'], rows: [['North']] },
  ]);
  const { links } = await tool('list_page_links');
  expect(links).toContainEqual({ text: 'Deep link', href: 'section/media' });
  const { fields } = await tool('list_form_fields');
  expect(fields.map(({ id, type }) => `${id} ${type}`)).toEqual([
    'title text',
    'notes textarea',
    'active checkbox',
    'size select',
    'count number',
    'code text',
  ]);
  expect(JSON.stringify([content, links, fields])).not.toMatch(/hunter2|Private|Unseen/i);

  for (const [field, value] of Object.entries({ Title: 'Nuts', notes: 'One\nTwo', Active: true, Size: 'Large' })) {
    await tool('set_form_field', { field, value });
  }
  for (const [field, value, code] of [
    ['Count', 'many', 'invalid-input'],
    ['Size', 'Huge', 'not-found'],
    ['Code', 'B', 'disabled'],
    ['Pin', '1', 'not-found'],
    ['Private', '1', 'not-found'],
  ]) {
    expect((await attempt('set_form_field', { field, value })).code, field).toBe(code);
  }
  expect(await page.evaluate(() => window.heard)).toEqual(['Nuts', 'One\nTwo', true, 'l']);

  await page.evaluate(() => window.overfill());
  const long = await tool('get_page_content');
  expect([long.text.length, long.truncated, long.tables.length, long.tables[0].rows.length]).toEqual([
    8000,
    true,
    10,
    50,
  ]);
  expect((await tool('list_page_links')).links).toHaveLength(200);
  const many = await tool('list_form_fields');
  expect([many.fields.length, many.omitted]).toEqual([200, 50]);
});
