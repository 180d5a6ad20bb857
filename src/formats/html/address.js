// The state as an address, and back: #ALIAS?at=PLACE&in=AREA&by=VIEWER&q=SEARCH&without=PACKAGE
/* global data, state, places, extensionOf, numbered */
/* exported addressOf, stateAt */
const items = [...places.keys()];
const itemsOf = Map.groupBy(items, (item) => extensionOf(item).alias);
const viewerNames = numbered(data.viewers);
const viewNames = numbered([...data.areas.map(({ title }) => title), 'Findings']);

function addressOf({ selected, view, viewer, query, mutedPackages } = state) {
  const place = places.get(selected);
  const parameters = new URLSearchParams();
  if (place) parameters.set('at', place.name);
  if (place?.view !== view) parameters.set('in', viewNames[view]);
  if (viewer > 0) parameters.set('by', viewerNames[viewer]);
  if (query) parameters.set('q', query);
  for (const name of mutedPackages) parameters.append('without', name);
  return `#${selected ? encodeURIComponent(extensionOf(selected).alias) : ''}?${String(parameters).replaceAll('%2F', '/')}`;
}

/** People type an alias as it is, and it may hold a `%` of its own. */
function aliasIn(text) {
  try {
    return itemsOf.has(text) ? text : decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Where the packages begin. */
function firstView() {
  const owned = items.filter((item) => data.packages.includes(extensionOf(item).origin.package));
  return places.get(owned.find((item) => !places.get(item).card) ?? owned[0])?.view ?? 0;
}

/** The whole state. `notices` names each part of the address that this map does not have. */
function stateAt(hash) {
  const whole = hash.slice(1);
  const [first, ...rest] = itemsOf.has(aliasIn(whole)) ? [whole] : whole.split('?');
  const [alias, parameters, notices] = [aliasIn(first), new URLSearchParams(rest.join('?')), []];
  const choose = (key, names, complaint) => {
    const wanted = parameters.get(key);
    const index = [wanted, wanted?.toLowerCase()]
      .map((name, isLoose) => names.findIndex((each) => (isLoose ? each.toLowerCase() : each) === name))
      .find((found) => found >= 0);
    if (wanted !== null && index === undefined) notices.push(complaint(wanted));
    return index;
  };

  const candidates = itemsOf.get(alias) ?? [];
  if (alias && !candidates.length) notices.push(`No extension on this map has the alias \`${alias}\`.`);
  const placeNames = candidates.map((item) => places.get(item).name);
  const at = candidates.length ? choose('at', placeNames, (name) => `\`${alias}\` is not at ${name} on this map.`) : 0;
  const selected = candidates[at ?? 0];
  const view = choose('in', viewNames, (name) => `This map has no section called ${name}.`);
  const viewer = choose('by', viewerNames, (name) => `This map has no verdicts for ${name}, and shows those for ${viewerNames[0]}.`);
  return {
    selected,
    view: view ?? places.get(selected)?.view ?? firstView(),
    viewer: viewer ?? 0,
    query: parameters.get('q') ?? '',
    mutedPackages: parameters.getAll('without'),
    notices,
  };
}
