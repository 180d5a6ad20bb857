import type { Result } from '../calls/result.ts';
import type { OwnToolset } from '../toolsets/own.ts';
import { isVisible, queryAll, visibleText } from '../umbraco/dom.ts';
import { fill } from './page/fill.ts';
import { describeInput, formIn } from './page/form.ts';
import { clickPageButton, listButtons } from './page/pressing.ts';
import { currentPage, listProblems } from './page/reading.ts';
import { pageRoot } from './page/root.ts';

const MOST_TEXT = 8000;
const MOST_TABLES = 10;
const MOST_ROWS = 50;
const MOST_CELL_TEXT = 200;
const MOST_ENTRIES = 200;
const TABLES = 'table, uui-table';

const shown = <Found extends HTMLElement>(root: Element, selector: string): Found[] =>
  queryAll<Found>(root, selector).filter(isVisible);

const clip = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1).toWellFormed()}…` : text;

/** The first entries of a list, and how many are left out. */
function limited<Entry>(name: string, list: Entry[], most: number, describe: (entry: Entry) => unknown): Result {
  return { [name]: list.slice(0, most).map(describe), ...(list.length > most && { omitted: list.length - most }) };
}

function describeTable(table: Element): Result {
  const cells = (row: Element): string[] =>
    shown(row, 'th, td, uui-table-head-cell, uui-table-cell').map((cell) => clip(visibleText(cell), MOST_CELL_TEXT));
  const rows = shown(table, 'tr, uui-table-head, uui-table-row');
  const head = rows.at(0)?.matches('uui-table-head, tr:not(:has(td))') ? rows.shift() : undefined;
  return { columns: head && cells(head), ...limited('rows', rows, MOST_ROWS, cells) };
}

function describeLink(link: HTMLAnchorElement): Result {
  const base = document.baseURI;
  const href = link.href.startsWith(base) ? link.href.slice(base.length) : link.href;
  return { text: clip(visibleText(link) || link.ariaLabel || link.title, MOST_CELL_TEXT), href };
}

function headingsIn(root: Element): string[] {
  return shown(root, 'h1, h2, h3, h4, h5, h6').flatMap((heading) => visibleText(heading) || []);
}

export const pageToolset: OwnToolset = {
  type: 'webMcpToolset',
  name: 'Page',
  looksUpFirst: ['umbraco_set_form_field', 'umbraco_set_form_fields', 'umbraco_click_page_button'],
  tools: (backoffice) => ({
    umbraco_get_page_info: async (_input, call) => ({
      title: document.title,
      location: backoffice.location,
      modal: backoffice.modals.top?.alias,
      ...limited('headings', headingsIn(await currentPage(call)), MOST_ROWS, (heading) =>
        clip(heading, MOST_CELL_TEXT),
      ),
    }),

    async umbraco_get_page_content(_input, call) {
      const root = await currentPage(call);
      const text = visibleText(
        root,
        (element) => element.matches(TABLES) || getComputedStyle(element).visibility === 'hidden',
      );
      return {
        href: backoffice.location.href,
        text: clip(text, MOST_TEXT),
        ...(text.length > MOST_TEXT && { truncated: true }),
        ...limited('tables', shown(root, TABLES), MOST_TABLES, describeTable),
      };
    },

    umbraco_list_form_fields: () =>
      limited('fields', formIn(pageRoot(backoffice)), MOST_ENTRIES, (input) => describeInput(backoffice, input)),
    umbraco_list_problems: (_input, call) => listProblems(call),

    umbraco_list_page_links: async (_input, call) =>
      limited('links', shown<HTMLAnchorElement>(await currentPage(call), 'a[href]'), MOST_ENTRIES, describeLink),
    umbraco_set_form_field: ({ field, value }, call) => fill(call, pageRoot(backoffice), { [field]: value }),
    umbraco_set_form_fields: ({ fields, save }, call) => fill(call, pageRoot(backoffice), fields, save),
    umbraco_list_page_buttons: (_input, call) => limited('buttons', listButtons(call), MOST_ENTRIES, (each) => each),
    umbraco_click_page_button: clickPageButton,
  }),
};
