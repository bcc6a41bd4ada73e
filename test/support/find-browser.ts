import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export type BrowserName = 'chromium' | 'firefox' | 'webkit';

interface Whereabouts {
  setting: string;
  commands: string[];
  places: string[];
  debianPackages: string[];
}

export const BROWSERS: Record<BrowserName, Whereabouts> = {
  chromium: {
    setting: 'CHROMIUM',
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'],
    places: [
      '/usr/bin/chromium',
      '/opt/google/chrome/chrome',
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    ],
    debianPackages: ['chromium'],
  },
  firefox: {
    setting: 'FIREFOX',
    commands: ['firefox-esr', 'firefox'],
    places: [
      '/usr/bin/firefox-esr',
      '/Applications/Firefox.app/Contents/MacOS/firefox',
      'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
    ],
    debianPackages: ['firefox-esr'],
  },
  // The driver finds and starts the browser.
  webkit: {
    setting: 'WEBKIT_DRIVER',
    commands: ['WebKitWebDriver'],
    places: [],
    debianPackages: ['webkit2gtk-driver', 'xvfb', 'xdotool'],
  },
};

export function findOnPath(command: string): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.map((folder) => join(folder, command)).find((path) => existsSync(path));
}

/** The browser's executable: from its setting, then PATH, then the usual places. */
export function findBrowser(name: BrowserName): string | undefined {
  const { setting, commands, places } = BROWSERS[name];
  const chosen = process.env[setting];
  if (!chosen) return commands.map(findOnPath).find(Boolean) ?? places.find((path) => existsSync(path));
  if (!existsSync(chosen)) throw new Error(`${setting} is set to ${chosen}, but there is no such file.`);
  return chosen;
}

export function howToInstall(name: BrowserName): string {
  const { setting, debianPackages } = BROWSERS[name];
  return (
    `No ${name} found. Install it (on Debian: sudo apt-get install ${debianPackages.join(' ')}), ` +
    `or set ${setting} to the path of its executable.`
  );
}

/** What Playwright and Puppeteer both need to start the browser. */
export function launchOptions(name: BrowserName): { executablePath: string; args: string[] } {
  const executablePath = findBrowser(name);
  if (!executablePath) throw new Error(howToInstall(name));
  return { executablePath, args: name === 'chromium' ? chromiumFlags() : [] };
}

function chromiumFlags(): string[] {
  return [
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--enable-features=WebMCP',
    // Chromium's sandbox refuses to start as root.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
}
