import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { Client } from 'undici';
import { serveOverBadNetwork } from '../helpers/bad-network.js';
import { temporaryFolder } from '../helpers/command.js';
import { lacking, unless } from '../helpers/host.js';

const test = unless(ava, process.platform !== 'linux' && 'the rehearsal needs Linux', lacking('openssl'));
const CONTENT = '0123456789'.repeat(1000);

async function start(t) {
  const file = path.join(temporaryFolder(), 'file');
  await writeFile(file, CONTENT);
  const { port, caFile, startRound } = await serveOverBadNetwork(t, { 'example.org': () => ({ file }) }, 0);
  const client = new Client(`https://127.0.0.1:${port}`, { connect: { ca: await readFile(caFile) } });
  t.teardown(() => client.destroy());
  async function get(headers) {
    try {
      const { statusCode, body } = await client.request({
        method: 'GET',
        path: '/',
        headers: { host: 'example.org', ...headers },
      });
      return `${statusCode} ${await body.text()}`;
    } catch {
      return 'broken';
    }
  }
  return { startRound, get };
}

test('a clean round counts requests, connections and bytes', async (t) => {
  const { startRound, get } = await start(t);
  const figures = startRound();
  t.is(await get(), `200 ${CONTENT}`);
  t.is(await get({ range: 'bytes=9997-' }), '206 789');
  t.is(await get({ range: 'bytes=10000-' }), '416 ');
  t.like(figures, { requests: 3, connections: 1, bytes: 10_003 });
});

test('a seed fails one request in five, and always the same ones', async (t) => {
  const { startRound, get } = await start(t);
  async function play(seed) {
    const { failures } = startRound(seed);
    const outcomes = [];
    while (outcomes.length < 200) outcomes.push((await get()).split(' ')[0]);
    return { failures, outcomes };
  }
  const { failures, outcomes } = await play(1);
  const count = (pattern) => outcomes.filter((outcome) => pattern.test(outcome)).length;
  t.true(Math.abs(count(/200/) - 160) < 15, `${count(/200/)} of 200 succeeded`);
  t.true(Object.values(failures).every(Boolean));
  t.deepEqual([/broken/, /429/, /50[023]/].map(count), [failures.reset + failures.cut, failures[429], failures['5xx']]);
  t.deepEqual((await play(1)).outcomes, outcomes);
  t.notDeepEqual((await play(2)).outcomes, outcomes);
});
