// Every tool, with each of its fields far too large: it answers soon, in bounded memory, and a refusal changes nothing.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { after, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { CALLS } from './calls.js';

const CAP = { seconds: 5, megabytes: 1024 };
let child;

function endChild() {
  child?.kill('SIGKILL');
  child = undefined;
}

async function answerTo(index) {
  if (!child) {
    const execArgv = ['--import=tsx', `--max-old-space-size=${CAP.megabytes}`];
    child = fork(new URL('caller.ts', import.meta.url), { execArgv, stdio: 'ignore' });
    await once(child, 'message');
  }
  const waiting = new AbortController();
  const { signal } = waiting;
  child.send(index);
  try {
    return await Promise.race([
      once(child, 'message', { signal }).then(([answer]) => answer),
      once(child, 'exit', { signal }).then(() => ({ fault: 'ran out of memory' })),
      setTimeout(CAP.seconds * 8000, { fault: 'never answered' }, { signal }),
    ]);
  } finally {
    waiting.abort();
  }
}

function faultOf({ fault, ok, code, message, messageLength, isChanged, seconds, megabytes }, isUsual) {
  if (fault) return fault;
  if (seconds > CAP.seconds) return `took ${seconds.toFixed(1)} s`;
  if (megabytes > CAP.megabytes) return `took ${megabytes.toFixed(0)} MB`;
  if (ok) return undefined;
  if (code === 'internal' || (isUsual && code === 'invalid_argument')) return `${code}: ${message}`;
  if (messageLength > 4000) return `refused in ${messageLength} characters`;
  return isChanged ? 'refused, but changed the workbook' : undefined;
}

after(endChild);

for (const name of new Set(CALLS.map(({ tool }) => tool))) {
  test(name, async () => {
    const faults = [];
    for (const [index, { tool, label, isUsual }] of CALLS.entries()) {
      if (tool !== name) continue;
      const answer = await answerTo(index);
      const fault = faultOf(answer, isUsual);
      if (fault) faults.push(`${label}: ${fault}`);
      // The peak of a process's memory never falls, so a large one would count against the calls after it.
      if (fault || answer.megabytes > CAP.megabytes / 2) endChild();
    }
    assert.equal(faults.length, 0, faults.join('\n'));
  });
}
