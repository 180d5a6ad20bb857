// What a search finds.
/* global places, extensionOf, isListed, patternsOf */
/* exported matchesOf, fits */

/** Whether a word is a URL that a pattern such as `section/forms/workspace/form/edit/:unique` gives. */
function isUrlOf(pattern, word) {
  const start = word.search(/(^|\/)section\//);
  if (start < 0) return false;
  const parts = word.slice(start).split(/[?#]/)[0].split('/').filter(Boolean);
  const wanted = pattern.split('/').filter(Boolean);
  return parts.length === wanted.length && wanted.every((part, at) => part.startsWith(':') || part === parts[at]);
}

const wordsOf = (query) => query.toLowerCase().split(/\s+/).filter(Boolean);
const hasWord = (url, word) => url.toLowerCase().includes(word) || isUrlOf(url.toLowerCase(), word);

/** Whether a URL pattern is one that the search asks for. */
const fits = (url, query) => wordsOf(query).some((word) => word.includes('/') && hasWord(url, word));

/** The items that have every word, each with its place. */
function matchesOf(query) {
  const words = wordsOf(query);
  return [...places].filter(([item, { card }]) => {
    const { label, alias, type } = extensionOf(item);
    const text = [label, alias, type, card?.title].join(' ').toLowerCase();
    const urls = [item.href ?? '', ...patternsOf(item).map(([, url]) => url)];
    return isListed(item) && words.every((word) => text.includes(word) || urls.some((url) => hasWord(url, word)));
  });
}
