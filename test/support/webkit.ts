// WebKit for Web Test Runner: WebKitGTK's own browser on a virtual display, driven over WebDriver.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort, startProcess } from './processes.js';

/** WebDriver's code points for the keys that have names. */
const KEYS = {
  Backspace: 0xe003,
  Tab: 0xe004,
  Enter: 0xe006,
  Shift: 0xe008,
  Control: 0xe009,
  Alt: 0xe00a,
  Escape: 0xe00c,
  Space: 0x20,
  PageUp: 0xe00e,
  PageDown: 0xe00f,
  End: 0xe010,
  Home: 0xe011,
  ArrowLeft: 0xe012,
  ArrowUp: 0xe013,
  ArrowRight: 0xe014,
  ArrowDown: 0xe015,
  Insert: 0xe016,
  Delete: 0xe017,
  Meta: 0xe03d,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`F${i + 1}`, 0xe031 + i])),
};
const BUTTONS = { left: 0, middle: 1, right: 2 };

function codeOf(key) {
  if (key in KEYS) return String.fromCodePoint(KEYS[key]);
  if ([...key].length > 1) throw new Error(`WebDriver has no key ${key}.`);
  return key === '\n' ? codeOf('Enter') : key === '\t' ? codeOf('Tab') : key;
}

/** The keyboard and the mouse, in the shape of Puppeteer's, which is what the runner's commands use. */
function inputDevices(command) {
  const keys = (...actions) => command('POST', '/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  const pointer = (...actions) => command('POST', '/actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
  const [down, up] = ['keyDown', 'keyUp'].map((type) => (key) => ({ type, value: codeOf(key) }));
  const move = (x, y) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y), duration: 0 });
  const [press, release] = ['pointerDown', 'pointerUp'].map((type) => (options) => ({
    type,
    button: BUTTONS[options?.button ?? 'left'],
  }));
  return {
    keyboard: {
      down: (key) => keys(down(key)),
      up: (key) => keys(up(key)),
      press: (key) => keys(down(key), up(key)),
      type: (text) => keys(...[...text].flatMap((key) => [down(key), up(key)])),
    },
    mouse: {
      move: (x, y) => pointer(move(x, y)),
      down: (options) => pointer(press(options)),
      up: (options) => pointer(release(options)),
      click: (x, y, options) => pointer(move(x, y), press(options), release(options)),
      reset: () => command('DELETE', '/actions').then(() => pointer(move(0, 0))),
    },
  };
}

async function startDisplay() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x1024x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const stop = () => server.kill();
  process.on('exit', stop);
  const [number] = await once(server.stdout, 'data');
  return { name: `:${String(number).trim()}`, stop };
}

/** `driver` is the path of WebKitWebDriver. */
export function webkitLauncher(driver) {
  let base, display, stopDriver, session, activeId;

  async function request(method, path, body) {
    const response = await fetch(base + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${method} ${path}: ${value.error} ${value.message}`);
    return value;
  }
  const command = (method, path, body) => request(method, `/session/${session}${path}`, body);
  const devices = inputDevices(command);

  return {
    name: 'webkit',
    type: 'puppeteer',
    getPage: () => devices,
    isActive: (id) => id === activeId,
    getBrowserUrl: () => command('GET', '/url'),
    startDebugSession: () => Promise.reject(new Error('Debug in Chromium or Firefox.')),
    async initialize() {
      const port = await freePort();
      base = `http://127.0.0.1:${port}`;
      display = await startDisplay();
      const options = { env: { ...process.env, DISPLAY: display.name }, isReady: () => request('GET', '/status') };
      stopDriver = await startProcess(driver, [`--port=${port}`, '--host=127.0.0.1'], options);
      ({ sessionId: session } = await request('POST', '/session', {
        capabilities: { alwaysMatch: { pageLoadStrategy: 'none' } },
      }));
      await command('POST', '/window/rect', { x: 0, y: 0, width: 1024, height: 800 });
    },
    async startSession(id, url) {
      activeId = id;
      await command('POST', '/url', { url });
    },
    async stopSession() {
      activeId = undefined;
      await command('POST', '/url', { url: 'about:blank' });
      return {};
    },
    async stop() {
      if (session) await command('DELETE', '');
      await stopDriver?.();
      display?.stop();
    },
  };
}
