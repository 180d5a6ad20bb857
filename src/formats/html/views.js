// What the main column and the details panel can show.
/* global data, state, places, findingsOf, el, sentence, definitions, position, tinted, judgementOf, isListed, itemButton */
/* exported areaView, searchView, findingsView, detailsView */
const MOST_RESULTS = 300;

const heading = (title, ...rest) => el('div', { class: 'heading' }, el('h2', {}, title), rest);

function cardView({ sort, title, rows, urls }, keep, onSelect) {
  const kept = Object.entries(rows).map(([name, items]) => [name, items.filter(keep)]);
  if (kept.every(([, items]) => !items.length)) return undefined;
  const buttons = (items) => el('div', { class: 'items' }, items.map((item) => itemButton(item, onSelect)));
  const patterns = urls?.map(([purpose, url]) => [purpose, el('code', {}, url)]);
  return el(
    'section',
    { class: 'card' },
    el('h3', {}, title, el('span', { class: 'sort' }, sort)),
    definitions(kept.map(([name, items]) => [name, items.length && buttons(items)])),
    urls && el('details', {}, el('summary', {}, 'URL patterns'), definitions(patterns)),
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
  const words = state.query.toLowerCase().split(/\s+/);
  const matches = [...places].filter(([item, { card }]) => {
    const { label, alias, type } = data.extensions[item.of];
    const text = [label, alias, type, item.href, card?.title].join(' ').toLowerCase();
    return isListed(item) && words.every((word) => text.includes(word));
  });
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
  const itemOf = new Map([...places.keys()].map((item) => [data.extensions[item.of].alias, item]));
  const cards = data.findings.map((finding) => {
    const item = itemOf.get(finding.alias);
    return el('section', { class: 'card finding' }, findingView(finding, ' ', item && itemButton(item, onSelect)));
  });
  return [heading('Findings'), ...(cards.length ? cards : [el('p', { class: 'soft' }, 'The check found nothing.')])];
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

function detailsView(item) {
  if (!item) return [el('p', { class: 'soft' }, 'Select an item for its URL, its source, and why it shows or does not.')];
  const { alias, type, kind, label, weight, risk, origin, conditions, overwrites } = data.extensions[item.of];
  const { area, card } = places.get(item);
  const list = (title, entries) => (entries?.length ? [el('h4', {}, title), el('ul', {}, entries)] : []);
  const viewers = data.viewers.map((name, viewer) => {
    const { verdict } = judgementOf(item, viewer);
    return el('li', { class: 'between' }, name, el('b', { class: verdict }, verdict));
  });
  const condition = ([words, from]) =>
    el('li', {}, el('code', {}, words), from && el('div', { class: 'soft' }, `from ${from.package} `, position(from)));
  return [
    el('h2', {}, label),
    el('code', { class: 'soft' }, alias),
    definitions([
      ['Type', kind ? `${type}, ${kind}` : type],
      ['Place', card && `${area.title} › ${card.title}`],
      ['URL', item.href && el('code', {}, item.href)],
      ['Package', tinted(el('b', { style: '--state: var(--tint)' }, origin.package), origin.package)],
      ['Source', position(origin)],
      ['Weight', weight && String(weight)],
      ['Risk', risk],
    ]),
    el('h4', {}, 'Verdict'),
    explanation(judgementOf(item)),
    ...list('Conditions', conditions?.map(condition)),
    ...list('Overwrites', overwrites?.map((target) => el('li', {}, el('code', {}, target)))),
    ...list('Findings', findingsOf.get(alias)?.map((finding) => el('li', {}, findingView(finding)))),
    ...list('Who sees it', viewers.length > 1 ? viewers : []),
  ];
}
