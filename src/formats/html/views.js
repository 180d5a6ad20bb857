// What the main column and the details panel can show.
/* global data, state, places, findingsOf, extensionOf, patternsOf, judgementOf, isListed, matchesOf, fits */
/* global el, sentence, definitions, position, tinted, itemButton */
/* exported areaView, searchView, findingsView, noticesView, detailsView */
const MOST_RESULTS = 300;

const heading = (title, ...rest) => el('div', { class: 'heading' }, el('h2', {}, title), rest);

const patternsView = (urls) => definitions(urls.map(([purpose, url]) => [purpose, el('code', {}, url)]));

function cardView({ sort, title, rows, urls }, keep, onSelect) {
  const kept = Object.entries(rows).map(([name, items]) => [name, items.filter(keep)]);
  if (kept.every(([, items]) => !items.length)) return undefined;
  const buttons = (items) => el('div', { class: 'items' }, items.map((item) => itemButton(item, onSelect)));
  const sought = urls?.filter(([, url]) => fits(url, state.query)) ?? [];
  const patterns = sought.length ? sought : urls;
  return el(
    'section',
    { class: 'card' },
    el('h3', {}, title, el('span', { class: 'sort' }, sort)),
    definitions(kept.map(([name, items]) => [name, items.length && buttons(items)])),
    urls && el('details', sought.length ? { open: '' } : {}, el('summary', {}, 'URL patterns'), patternsView(patterns)),
  );
}

function areaView({ title, section, cards }, onSelect) {
  const drawn = cards.map((card) => cardView(card, isListed, onSelect)).filter(Boolean);
  return [
    heading(title, section && itemButton(section, onSelect)),
    drawn.length ? el('div', { class: 'cards' }, drawn) : el('p', { class: 'soft' }, 'Nothing here.'),
  ];
}

function searchView(onSelect) {
  const matches = matchesOf(state.query);
  const listed = matches.slice(0, MOST_RESULTS);
  const items = new Set(listed.map(([item]) => item));
  const cards = [...Map.groupBy(listed, ([, { card, area }]) => card ?? area).values()].map(([[, { area, card }]]) => {
    const found = card ?? { title: area.title, rows: { Section: [area.section] } };
    return cardView({ ...found, sort: area.title }, (item) => items.has(item), onSelect);
  });
  const count = matches.length > listed.length ? `the first ${listed.length} of ${matches.length}` : matches.length;
  return [
    heading('Search', el('span', { class: 'soft', role: 'status' }, `${count} found`)),
    el('div', { class: 'cards' }, cards),
  ];
}

const findingView = (finding, ...rest) => [
  el('p', {}, el('b', { class: finding.severity }, finding.severity), ' ', el('code', {}, finding.rule)),
  el('p', {}, sentence(finding.message)),
  el('p', { class: 'soft' }, position(finding), ...rest),
];

function findingsView(onSelect) {
  const itemOf = new Map([...places.keys()].map((item) => [extensionOf(item).alias, item]));
  const cards = data.findings.map((finding) => {
    const item = itemOf.get(finding.alias);
    return el('section', { class: 'card finding' }, findingView(finding, ' ', item && itemButton(item, onSelect)));
  });
  return [heading('Findings'), ...(cards.length ? cards : [el('p', { class: 'soft' }, 'The check found nothing.')])];
}

/** What is wrong with the address, or with the map as a whole. */
function noticesView(openFindings) {
  const notices = state.notices.map((notice) => el('p', { class: 'notice', role: 'alert' }, sentence(notice)));
  if (data.is_complete) return notices;
  const link = data.areas[state.view] && el('button', { type: 'button', onclick: openFindings }, 'See why');
  return [...notices, el('p', { class: 'notice' }, 'A file could not be read, so extensions may be missing here. ', link)];
}

function explanation({ verdict, needs = [], causes = [] }) {
  const facts = needs.map((need) => (need === '[code]' ? 'code that only a browser can run' : `\`${need}\``));
  return el(
    'div',
    { class: `verdict ${verdict}` },
    el('p', {}, el('b', {}, verdict), ` for ${data.viewers[state.viewer]}`),
    needs.length && el('p', {}, sentence(`It depends on ${facts.join(', ')}.`)),
    causes.map(([message, remedy]) => [
      el('p', {}, sentence(`Because ${message}.`)),
      remedy && el('p', { class: 'soft' }, sentence(`To reveal it: ${remedy}.`)),
    ]),
  );
}

function detailsView(item, onClose) {
  if (!item) return [el('p', { class: 'soft' }, 'Select an item for its URL, its source, and why it shows or does not.')];
  const { alias, type, kind, label, weight, risk, origin, conditions, overwrites } = extensionOf(item);
  const { area, card } = places.get(item);
  const list = (title, entries) => (entries?.length ? [el('h4', {}, title), el('ul', {}, entries)] : []);
  const viewers = data.viewers.map((name, viewer) => {
    const { verdict } = judgementOf(item, viewer);
    return el('li', { class: 'between' }, name, el('b', { class: verdict }, verdict));
  });
  const condition = ([words, from]) =>
    el('li', {}, el('code', {}, words), from && el('div', { class: 'soft' }, `from ${from.package} `, position(from)));
  return [
    el(
      'div',
      { class: 'between top' },
      el('h2', {}, label),
      el('button', { type: 'button', class: 'close', 'aria-label': 'Close the details', onclick: onClose }, '×'),
    ),
    el('code', { class: 'soft' }, alias),
    explanation(judgementOf(item)),
    definitions([
      ['Type', kind ? `${type}, ${kind}` : type],
      ['Place', card && `${area.title} › ${card.title}`],
      ['URL', item.href && el('code', {}, item.href)],
      ['Package', tinted(el('b', { style: '--state: var(--tint)' }, origin.package), origin.package)],
      ['Source', position(origin)],
      ['Weight', weight && String(weight)],
      ['Risk', risk],
    ]),
    ...(patternsOf(item).length ? [el('h4', {}, 'URL patterns'), patternsView(patternsOf(item))] : []),
    ...list('Conditions', conditions?.map(condition)),
    ...list('Overwrites', overwrites?.map((target) => el('li', {}, el('code', {}, target)))),
    ...list('Findings', findingsOf.get(alias)?.map((finding) => el('li', {}, findingView(finding)))),
    ...list('Who sees it', viewers.length > 1 ? viewers : []),
  ];
}
