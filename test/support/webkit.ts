// WebKit for Web Test Runner: WebKitGTK's own browser on a virtual display. WebDriver opens the pages, and xdotool
// presses keys and buttons, since the driver never releases the right button and can't type capitals or accents.
import { execFile } from 'node:child_process';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import { freePort, startDisplay, startProcess } from './processes.js';

/** X's names for the keys that the web calls otherwise. */
const KEYS = {
  Backspace: 'BackSpace',
  Enter: 'Return',
  '\n': 'Return',
  '\t': 'Tab',
  Space: 'space',
  PageUp: 'Prior',
  PageDown: 'Next',
  ArrowLeft: 'Left',
  ArrowUp: 'Up',
  ArrowRight: 'Right',
  ArrowDown: 'Down',
  ContextMenu: 'Menu',
  Shift: 'Shift_L',
  Control: 'Control_L',
  Alt: 'Alt_L',
  Meta: 'Super_L',
};
const DRIVER_KEYS = { Shift: '\uE008', Control: '\uE009', Alt: '\uE00A', Escape: '\uE00C' };
const TOOLBAR_HEIGHT = 38;
const BUTTONS = { left: 1, middle: 2, right: 3 };
/** GTK takes two presses in one place within 400 ms for a double click. */
const DOUBLE_CLICK_MS = 450;

const keysymOf = (key) =>
  KEYS[key] ?? ([...key].length > 1 ? key : `U${key.codePointAt(0).toString(16).padStart(4, '0')}`);

/** Scripts for the page. Shift isn't counted, as xdotool presses it by itself. An event may never come, once focus has left. */
const countEvents = `let [type, count, done] = arguments;
  const signal = AbortSignal.timeout(5000);
  window.inputArrived = new Promise((resolve) => {
    addEventListener(type, (event) => event.key !== 'Shift' && --count === 0 && resolve(), { capture: true, signal });
    signal.onabort = resolve;
  });
  done();`;
const awaitEvents = `const [done] = arguments;
  Promise.resolve(window.inputArrived).then(() => requestAnimationFrame(() => requestAnimationFrame(() => done())));`;

/** The keyboard and the mouse, in the shape of Puppeteer's, which is what the runner's commands use. */
function inputDevices(env, command) {
  const evaluate = (script, ...args) => command('POST', '/execute/async', { script, args });
  let [place, lastPress, origin] = [[0, 0]];
  const [buttonsDown, keysDown] = [new Set(), new Set()];

  /** The page gets its events some time after the display has, so this waits for `count` of a type. */
  async function send(args, type, count = 1) {
    if (type) await evaluate(countEvents, type, count);
    await promisify(execFile)('xdotool', args.map(String), { env });
    await evaluate(awaitEvents);
  }
  /** The browser's window would keep its own shortcuts from the page, so those go by way of the driver. */
  async function press(key) {
    if (key !== 'Escape' && !(keysDown.has('Control') && key.length === 1))
      return send(['key', keysymOf(key)], 'keydown');
    const values = [...keysDown, key].map((name) => DRIVER_KEYS[name] ?? name);
    const steps = (type) => values.map((value) => ({ type, value }));
    const actions = [...steps('keyDown'), ...steps('keyUp').reverse()];
    await command('POST', '/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  }
  async function move(x, y) {
    origin ??= await evaluate('arguments[0]([screenX, screenY + outerHeight - innerHeight])');
    place = [Math.round(x), Math.round(y)];
    await send(['mousemove', origin[0] + place[0], origin[1] + place[1]]);
  }
  async function down({ button = 'left' } = {}) {
    if (lastPress?.place.every((at, i) => Math.abs(at - place[i]) < 10)) await lastPress.isOver;
    buttonsDown.add(button);
    await send(['mousedown', BUTTONS[button]], 'pointerdown');
    lastPress = { place, isOver: pause(DOUBLE_CLICK_MS) };
  }
  async function up({ button = 'left' } = {}) {
    buttonsDown.delete(button);
    await send(['mouseup', BUTTONS[button]], 'pointerup');
  }

  return {
    keyboard: {
      down: (key) => (keysDown.add(key), send(['keydown', keysymOf(key)])),
      up: (key) => (keysDown.delete(key), send(['keyup', keysymOf(key)])),
      press,
      type: (text) => send(['key', ...[...text].map(keysymOf)], 'keyup', [...text].length),
    },
    mouse: {
      move,
      down,
      up,
      async click(x, y, options) {
        await move(x, y);
        await down(options);
        await up(options);
      },
      async reset() {
        for (const button of buttonsDown) await up({ button });
        await move(0, 0);
      },
    },
  };
}

/** `driver` is the path of WebKitWebDriver. */
export function webkitLauncher(driver) {
  let base, display, stopDriver, session, devices, activeId;

  async function request(method, path, body) {
    const response = await fetch(base + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${method} ${path}: ${value.error} ${value.message}`);
    return value;
  }
  const command = (method, path, body) => request(method, `/session/${session}${path}`, body);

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
      // With no graphics card, compositing would be emulated, and slowly.
      const env = { ...process.env, DISPLAY: display.name, WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
      devices = inputDevices(env, command);
      const options = { env, isReady: () => request('GET', '/status') };
      stopDriver = await startProcess(driver, [`--port=${port}`, '--host=127.0.0.1'], options);
      ({ sessionId: session } = await request('POST', '/session', {
        capabilities: { alwaysMatch: { pageLoadStrategy: 'none' } },
      }));
      await command('POST', '/window/rect', { x: 0, y: 0, width: 800, height: 600 + TOOLBAR_HEIGHT });
    },
    async startSession(id, url) {
      activeId = id;
      await command('POST', '/url', { url });
    },
    async stopSession() {
      activeId = undefined;
      await devices.mouse.reset();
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
