import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import ava from 'ava';
import { download } from '../../../dist/artifacts/cache/download.js';
import { fetchText } from '../../../dist/artifacts/cache/http.js';
import { clock } from '../../../dist/artifacts/cache/retry.js';
import { sha256 } from '../../../dist/util/files.js';
import { temporaryFolder } from '../../helpers/command.js';
import { closedPort, serve } from '../../helpers/server.js';

const test = ava.serial;
const offline = { offline: true };
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
let pauses;

test.beforeEach(() => {
  process.env.LAB_CACHE = temporaryFolder();
  pauses = [];
  clock.pause = async (seconds) => pauses.push(seconds);
});

/** Gives these answers in turn, and then the last one again. */
async function scripted(t, ...answers) {
  const asked = [];
  const { url } = await serve(t, (request, response) => {
    answers[Math.min(asked.length, answers.length - 1)](response);
    asked.push(`${request.url} ${request.headers.range ?? ''}`.trim());
  });
  return { url, asked };
}

const answer = (status, headers, body) => (response) => response.writeHead(status, headers).end(body);
const cutAfter = (content, bytes) => (response) =>
  response
    .writeHead(200, { 'content-length': content.length })
    .write(content.subarray(0, bytes), () => response.socket.end());

function jobFor(content, url) {
  return { url, checksum: sha256(content), to: path.join(process.env.LAB_CACHE, 'file'), offline: true, note() {} };
}

test('pauses grow, are random, and last longer than a rate limit of 30 s', async (t) => {
  const { url, asked } = await scripted(t, answer(429));
  const error = await t.throwsAsync(fetchText(url, offline), { message: /the server returned 429 Too Many Requests/ });
  t.regex(error.advice[0], /a class usually shares one address/);
  t.is(asked.length, 12);
  t.true(pauses.slice(1, 6).every((pause, index) => pause >= pauses[index]));
  t.is(new Set(pauses).size, pauses.length);
  t.true(sum(pauses) > 30 && sum(pauses) < 100);
});

test("Retry-After counts as seconds, or as a date on the server's clock", async (t) => {
  const { url } = await scripted(
    t,
    answer(429, { 'retry-after': '20' }),
    answer(503, { date: 'Mon, 01 Jan 2001 10:00:00 GMT', 'retry-after': 'Mon, 01 Jan 2001 10:00:40 GMT' }),
    answer(503, { 'retry-after': 'soon' }),
    answer(200, {}, 'ok'),
  );
  t.is(await fetchText(url, offline), 'ok');
  t.deepEqual(pauses.map(Math.floor), [20, 40, 0]);
});

test('a Retry-After of hours is reported at once', async (t) => {
  const { url } = await scripted(t, answer(429, { 'retry-after': '21600' }));
  t.is((await t.throwsAsync(fetchText(url, offline))).advice[0], 'The server asks you to wait 360 minutes.');
  t.deepEqual(pauses, []);
});

test('retries last seconds for a host that never responded, and a minute for one that did', async (t) => {
  await t.throwsAsync(fetchText(`http://127.0.0.1:${await closedPort()}`, offline), { message: /was refused/ });
  t.true(sum(pauses.splice(0)) < 4);
  const server = await serve(t, (_request, response) => response.end());
  await fetchText(server.url, offline);
  server.close().closeAllConnections();
  await t.throwsAsync(fetchText(server.url, offline), { message: /was refused/ });
  t.true(sum(pauses) > 30);
});

for (const [what, reply, message] of [
  ['a 404', answer(404), /404 Not Found/],
  ['a 403', answer(403), /403 Forbidden/],
  ['a sign-in page', answer(200, {}, '\ufeff\r\n<!DOCTYPE HTML><title>Wi-Fi</title>'), /the response is a web page/],
  ['a 511', answer(511), /the response is a web page/],
  ['a loop of redirects', answer(302, { location: '/' }), /too many redirects/],
  ['a redirect that is not HTTP', answer(302, { location: 'ftp://127.0.0.1/a' }), /302 Found/],
]) {
  test(`${what} is not retried`, async (t) => {
    await t.throwsAsync(fetchText((await scripted(t, reply)).url, offline), { message });
    t.deepEqual(pauses, []);
  });
}

test('a retry continues at the signed URL, and one that has expired is signed again', async (t) => {
  const content = randomBytes(3000);
  const { url, asked } = await scripted(
    t,
    answer(302, { location: '/old' }),
    cutAfter(content, 1000),
    answer(403),
    answer(302, { location: '/new' }),
    answer(206, { 'content-range': 'bytes 1000-2999/3000' }, content.subarray(1000)),
  );
  await download(jobFor(content, url));
  t.deepEqual(asked, ['/', '/old', '/old bytes=1000-', '/ bytes=1000-', '/new bytes=1000-']);
});

test('a sign-in page in the middle of a download loses no downloaded data', async (t) => {
  const content = randomBytes(3000);
  const page = answer(200, {}, '<html>Sign in</html>');
  const { url, asked } = await scripted(t, cutAfter(content, 1000), page, answer(206, {}, content.subarray(1000)));
  const job = jobFor(content, url);
  await t.throwsAsync(download(job), { message: /the response is a web page/ });
  await download(job);
  t.deepEqual(await readFile(job.to), content);
  t.is(asked.length, 3);
});

test('a download that makes progress on every retry never reaches the retry limit', async (t) => {
  const content = randomBytes(3000);
  const cuts = Array.from({ length: 29 }, (_, index) => cutAfter(content, 100 * (index + 1)));
  const job = jobFor(content, (await scripted(t, ...cuts, answer(200, {}, content))).url);
  await download(job);
  t.deepEqual(await readFile(job.to), content);
});
