// The data, the state, and the small parts that every view is made of. The page's three scripts are one module.
/* exported state, places, findingsOf, el, sentence, definitions, position, tinted, judgementOf, isListed, itemButton */
const data = JSON.parse(document.getElementById('data').textContent);

/** `view` is the index of an area, or 'findings'. `selected` is an item. */
const state = { view: 0, viewer: 0, query: '', selected: undefined, mutedPackages: new Set() };

/** Where each item is on the map. */
const places = new Map();
data.areas.forEach((area, view) => {
  if (area.section) places.set(area.section, { view, area });
  for (const card of area.cards)
    for (const item of Object.values(card.rows).flat()) places.set(item, { view, area, card });
});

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

const isListed = (item) => !state.mutedPackages.has(data.extensions[item.of].origin.package);

function itemButton(item, onSelect) {
  const { alias, label, origin } = data.extensions[item.of];
  const { verdict } = judgementOf(item);
  const button = el(
    'button',
    {
      type: 'button',
      class: 'item',
      title: alias,
      'data-verdict': verdict,
      'aria-pressed': item === state.selected,
      onclick: () => onSelect(item, button),
    },
    el('i', { class: `dot ${verdict}`, role: 'img', 'aria-label': verdict }),
    el('span', { class: 'label' }, label),
    findingsOf.has(alias) && el('span', { class: 'flag', role: 'img', 'aria-label': 'has findings' }, '!'),
  );
  return tinted(button, origin.package);
}
