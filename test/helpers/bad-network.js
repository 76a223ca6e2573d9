// Serves a site over TLS on loopback. It counts what is asked of it, and can fail one request in five.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:https';
import path from 'node:path';
import { execa } from 'execa';
import { temporaryFolder } from './command.js';
import { answerOf, beginResponse } from './stand-in.js';

const FAILURE_RATE = 0.2;
const FAILURES = ['reset', 'cut', '429', '5xx'];
const SERVER_ERRORS = [500, 502, 503];

/** A client must trust the certificate in `caFile`. */
export async function serveOverBadNetwork(t, site, port) {
  const { caFile, ...tls } = await certificateFor(Object.keys(site));
  let round = newRound();
  // Only the TCP socket under a TLS one can send a reset.
  const sockets = new Map();

  const server = createServer({ ...tls, keepAliveTimeout: 60_000 }, async (request, response) => {
    const { figures, draw } = round;
    const url = new URL(request.url, `https://${request.headers.host.replace(/:\d+$/, '')}`);
    const { failure, share } = draw(url);
    const socket = sockets.get(request.socket.remotePort);
    figures.requests += 1;
    if (failure) figures.failures[failure] += 1;
    if (failure === 'reset') return socket.resetAndDestroy();

    const answer = errorAnswer(failure, share) ?? (await answerOf(site, url, request.headers));
    const { length, chunks } = beginResponse(answer, request, response);
    const limit = failure === 'cut' ? Math.floor(length * share) : length;
    await writeBody(response, chunks, limit, figures);
    if (failure === 'cut') socket.resetAndDestroy();
    else response.end();
  });
  server.on('connection', (socket) => {
    round.figures.connections += 1;
    sockets.set(socket.remotePort, socket);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  t.teardown(() => server.close().closeAllConnections());

  return {
    caFile,
    port: server.address().port,
    /** Returns figures that count from now. Without a seed, no request fails. */
    startRound(seed) {
      round = newRound(seed);
      return round.figures;
    },
  };
}

function newRound(seed) {
  const asked = new Map();
  const failures = Object.fromEntries(FAILURES.map((failure) => [failure, 0]));
  return {
    figures: { requests: 0, connections: 0, bytes: 0, failures },
    // Each URL has its own sequence, so a seed gives the same failures in whatever order the requests arrive.
    draw({ host, pathname }) {
      const place = `${host}${pathname}`;
      asked.set(place, (asked.get(place) ?? 0) + 1);
      const hash = createHash('sha256')
        .update(`${seed} ${place} ${asked.get(place)}`)
        .digest();
      const [chance, kind, share] = [0, 4, 8].map((offset) => hash.readUInt32BE(offset) / 2 ** 32);
      return seed !== undefined && chance < FAILURE_RATE ? { failure: pick(FAILURES, kind), share } : {};
    },
  };
}

const pick = (choices, share) => choices[Math.floor(choices.length * share)];

function errorAnswer(failure, share) {
  if (failure === '429') return { status: 429, headers: { 'retry-after': pick([1, 2], share) }, body: 'Slow down.' };
  if (failure === '5xx') return { status: pick(SERVER_ERRORS, share), body: '<h1>Server error</h1>' };
}

/** Bytes count once the kernel has them, even if the client never reads them: a real network would have carried them. */
async function writeBody(response, chunks, limit, figures) {
  const closed = new Promise((resolve) => response.once('close', resolve));
  let left = limit;
  for await (const chunk of chunks) {
    if (left === 0 || response.destroyed) return;
    const part = chunk.subarray(0, left);
    left -= part.length;
    figures.bytes += part.length;
    await new Promise((resolve) => {
      response.write(part, resolve);
      closed.then(resolve);
    });
  }
}

async function certificateFor(hosts) {
  const cwd = temporaryFolder();
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'.split(' ');
  const names = `subjectAltName=${hosts.map((host) => `DNS:${host}`)}`;
  await execa({ cwd })`openssl ${request} -subj /CN=test-ca -keyout ca.key -out ca.pem`;
  await execa({ cwd })`openssl ${request} -subj /CN=stand-in -keyout key.pem -out cert.pem -CA ca.pem -CAkey ca.key
    -addext ${names} -addext basicConstraints=CA:FALSE`;
  const [key, cert] = await Promise.all(['key.pem', 'cert.pem'].map((file) => readFile(path.join(cwd, file))));
  return { key, cert, caFile: path.join(cwd, 'ca.pem') };
}
