// The data, the state, and the small parts that every view is made of. The page's scripts are one module.
/* exported state, places, findingsOf, patternsOf, el, sentence, definitions, position, tinted, isListed, itemButton */
const data = JSON.parse(document.getElementById('data').textContent);

/** What the address says. `view` is the index of an area; the findings come after the last. `selected` is an item. */
const state = { selected: undefined, view: 0, viewer: 0, query: '', mutedPackages: [], notices: [] };

const extensionOf = (item) => data.extensions[item.of];

/** Tells equal names apart: Editors, Editors 2. */
function numbered(names) {
  const counts = new Map();
  return names.map((name) => {
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return counts.get(name) > 1 ? `${name} ${counts.get(name)}` : name;
  });
}

/** Where each item is on the map. Its `name` there is for the address, and outlasts changes elsewhere on the map. */
const places = new Map();
data.areas.forEach((area, view) => {
  if (area.section) places.set(area.section, { view, area, name: area.title });
  for (const card of area.cards)
    for (const item of Object.values(card.rows).flat())
      places.set(item, { view, area, card, name: `${area.title}/${card.title}` });
});
for (const entries of Map.groupBy(places, ([item]) => item.of).values())
  numbered(entries.map(([, place]) => place.name)).forEach((name, at) => (entries[at][1].name = name));

/** A workspace's URL patterns, each after what it opens. */
const patternsOf = (item) => (extensionOf(item).type === 'workspace' && places.get(item).card?.urls) || [];

const findingsOf = Map.groupBy(data.findings, (finding) => finding.alias);

/** Children that are text become text nodes, so no label is ever read as markup. */
function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element[name] = value;
    else element.setAttribute(name, value);
  }
  for (const child of children.flat(2)) if (child) element.append(child);
  return element;
}

/** A message, with the names that it quotes as code. */
const sentence = (text) => text.split('`').map((part, index) => (index % 2 ? el('code', {}, part) : part));

const definitions = (pairs) =>
  el('dl', {}, pairs.filter(([, value]) => value).map(([name, value]) => [el('dt', {}, name), el('dd', {}, value)]));

const position = ({ file, line }) => file && el('code', {}, line ? `${file}:${line}` : file);

/** Gives an element the color of a package. The golden angle keeps any number of hues apart. */
function tinted(element, packageName) {
  const index = data.packages.indexOf(packageName);
  if (index >= 0) {
    element.classList.add('owned');
    element.style.setProperty('--hue', 175 + index * 137.5);
  }
  return element;
}

const judgementOf = (item, viewer = state.viewer) => data.judgements[item.seen[viewer]];

const isListed = (item) => !state.mutedPackages.includes(extensionOf(item).origin.package);

function itemButton(item, onSelect) {
  const { alias, label, origin } = extensionOf(item);
  const { verdict } = judgementOf(item);
  const button = el(
    'button',
    {
      type: 'button',
      class: 'item',
      title: alias,
      'data-verdict': verdict,
      onclick: () => onSelect(item, button),
    },
    el('i', { class: `dot ${verdict}`, role: 'img', 'aria-label': verdict }),
    el('span', { class: 'label' }, label),
    findingsOf.has(alias) && el('span', { class: 'flag', role: 'img', 'aria-label': 'has findings' }, '!'),
  );
  return tinted(Object.assign(button, { item }), origin.package);
}
