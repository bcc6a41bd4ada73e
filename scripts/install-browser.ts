import { BROWSERS, findBrowser, findOnPath, type BrowserName } from '../test/support/find-browser.js';
import { run } from './run.js';

function aptGet(...args: string[]): boolean {
  const env = { DEBIAN_FRONTEND: 'noninteractive' };
  return process.getuid?.() === 0
    ? run('apt-get', args, env)
    : run('sudo', ['--non-interactive', 'apt-get', ...args], env);
}

/** Tells whether the browser is there, after installing Debian's package if it wasn't and apt is usable. */
export function ensureBrowser(name: BrowserName): boolean {
  if (findBrowser(name)) return true;
  if (!findOnPath('apt-get')) return false;
  const { debianPackages } = BROWSERS[name];
  console.log(`No ${name} found. Installing ${debianPackages.join(', ')} with apt.`);
  aptGet('update', '-qq');
  aptGet('install', '-qq', '--yes', '--no-install-recommends', ...debianPackages, 'fonts-liberation');
  return findBrowser(name) !== undefined;
}
