import { traceSteps } from './trace.js';

const WHEEL_PX = 12_000;
/** Pixels a second: 100 a frame at 60 Hz. */
const WHEEL_SPEED = 6000;
const JUMPS = 30;

async function wheel(session) {
  const at = { x: 600, y: 360 };
  await session.page.mouse.move(at.x, at.y);
  const sample = await traceSteps(session, async () => {
    await session.page.evaluate(() => void window.bench.startFrames());
    const gesture = { ...at, yDistance: -WHEEL_PX, speed: WHEEL_SPEED, gestureSourceType: 'mouse' };
    await session.devtools.send('Input.synthesizeScrollGesture', gesture);
    return session.call('stopFrames', WHEEL_PX);
  });
  // Off the cells, so that hover effects aren't billed to later measures.
  await session.page.mouse.move(1279, 0);
  return sample;
}

const jump = (session) => traceSteps(session, () => session.call('jump', JUMPS));
const retained = async (session) => ({ value: (await session.memoryMB()) - session.emptyMB });

/**
 * In running order. `needs` is the adapter method without which a grid sits the measure out. Without `take`, the page's
 * method of the measure's name takes the sample. After any measure but a `passive` one, the grid is reset.
 */
export const MEASURES = {
  load: { label: 'Load to first paint (ms)', needs: 'mount', passive: true, take: (session) => session.load },
  size: {
    label: 'Code loaded by then (kB gzipped)',
    needs: 'mount',
    passive: true,
    take: (session) => ({ value: session.loadedKB() }),
  },
  memory: { label: 'Memory once idle (MB)', needs: 'mount', passive: true, take: retained },
  wheel: { label: 'Wheel frame (ms of CPU)', needs: 'scrollTo', take: wheel },
  jump: { label: 'Jump (ms of CPU)', needs: 'scrollTo', take: jump },
  lastRow: { label: 'Last row can be reached', needs: 'scrollTo' },
  sortNumber: { label: 'Sort numbers (ms)', needs: 'sort' },
  sortText: { label: 'Sort text (ms)', needs: 'sort' },
  filterText: { label: 'Filter, contains (ms)', needs: 'filter' },
  filterRange: { label: 'Filter, range (ms)', needs: 'filter' },
  group: { label: 'Group and sum (ms)', needs: 'group' },
  update: { label: 'Edit up to 100,000 cells (ms)', needs: 'setCells' },
};
