// The time from the request for the backoffice until its tree and its dashboard are drawn, with the host on and off.
import assert from 'node:assert';
import { installHost } from '../../lab/host.ts';
import { Lab } from '../../lab/lab.ts';
import { sideBySide, withPage, type Side } from './sides.ts';

const RUNS = 21;

/** Runs in the page, so that Playwright's own polling is no part of the time. */
const WATCH = `window.started = new Promise((resolve) => {
  const waiting = new Set(['umb-document-tree-item', 'umb-umbraco-news-dashboard']);
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    if (waiting.delete(this.localName) && waiting.size === 0) requestAnimationFrame(() => resolve(performance.now()));
    return attach.call(this, options);
  };
})`;

const lab = await Lab.start(18);
installHost(lab);
await withPage(async (page) => {
  await page.addInitScript(WATCH);
  const started =
    (isOn: boolean): Side =>
    async () => {
      lab.plugins.write('backoffice-navigator.json', { enable: isOn ? [{}] : [] });
      await page.goto(lab.url('section/content'), { waitUntil: 'commit' });
      const milliseconds = await page.evaluate<number>('started');
      await page.waitForFunction('window.backofficeNavigator');
      assert.equal(await page.evaluate('backofficeNavigator.status().then(({ enabled }) => enabled)'), isOn);
      await page.goto('about:blank');
      return milliseconds;
    };
  const [on, off] = await sideBySide(RUNS, [started(true), started(false)]);
  console.log(`The backoffice's start: host on ${on.toFixed(0)} ms, host off ${off.toFixed(0)} ms`);
  console.log(`${((on / off - 1) * 100).toFixed(1)}% longer (target: at most 3%)`);
});
lab.close();
