// A process that makes the calls whose numbers it is sent, each on a workbook of its own.
import { CALLS, furnished } from './calls.js';

process.on('message', async (index) => {
  const { tool, make } = CALLS[index];
  const { controller, ids } = await furnished();
  const input = Object.fromEntries(
    Object.entries(make()).map(([key, value]) => [key, (typeof value === 'string' && ids[value]) || value]),
  );
  const [{ revision }, start] = [await controller.execute('grid_describe'), process.cpuUsage()];
  const { ok, code, message = '' } = await controller.execute(tool, input);
  const { user, system } = process.cpuUsage(start);
  process.send({
    ok,
    code,
    message: message.slice(0, 200),
    messageLength: message.length,
    isChanged: (await controller.execute('grid_describe')).revision !== revision,
    seconds: (user + system) / 1e6,
    megabytes: process.resourceUsage().maxRSS / 1024,
  });
});
process.send('ready');
