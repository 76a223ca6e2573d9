// A stand-in for a host is a function from a request's URL and headers to an answer:
// `{status, headers, body}`, or `{file}` for a file on disk. A site is an object of stand-ins by host name.
import { randomUUID } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { serve } from './server.js';

export const NOT_FOUND = { status: 404, body: 'Not Found' };

export const redirect = (status, location) => ({ status, headers: { location } });

/** Storage that serves a file only to a signed link, and answers `refusal` to any other request. */
export function signedStorage(refusal) {
  const links = new Map();
  return {
    link(url, file) {
      const signed = `${url}?sig=${randomUUID()}`;
      links.set(signed, file);
      return signed;
    },
    answer({ href }, headers) {
      const file = links.get(href);
      if (!file || headers.authorization) return refusal;
      // A real link expires in minutes, which is less than a download takes on a slow network.
      return { file, onSend: () => links.delete(href) };
    },
  };
}

export async function answerOf(site, url, headers) {
  return (await site[url.host]?.(url, headers)) ?? NOT_FOUND;
}

/** Writes the head of the response, and returns the body's length and its chunks. */
export function beginResponse({ status = 200, headers, body = '', file, onSend }, request, response) {
  onSend?.();
  const begin = (code, length, chunks, more) => {
    response.writeHead(code, { ...headers, ...more, 'content-length': length });
    return request.method === 'HEAD' ? { length: 0, chunks: [] } : { length, chunks };
  };
  if (!file) return begin(status, Buffer.byteLength(body), [Buffer.from(body)]);

  const { size } = statSync(file);
  const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? '') ?? [];
  if (!first) return begin(200, size, chunksOf(file), { 'accept-ranges': 'bytes' });
  const [start, end] = [Number(first), Math.min(Number(last || size), size - 1)];
  if (start > end) return begin(416, 0, [], { 'content-range': `bytes */${size}` });
  return begin(206, end - start + 1, chunksOf(file, { start, end }), {
    'content-range': `bytes ${start}-${end}/${size}`,
  });
}

async function* chunksOf(file, range) {
  yield* createReadStream(file, range);
}

/** Serves a site for `LAB_MIRRORS=*=URL`, which puts the host's name first in the path. */
export function serveAsMirror(t, site) {
  return serve(t, async (request, response) => {
    const answer = await answerOf(site, new URL(`https:/${request.url}`), request.headers);
    const inMirror = (value) => value.replace('https:/', `http://${request.headers.host}`);
    const headers = Object.entries(answer.headers ?? {}).map(([name, value]) => [name, inMirror(value)]);
    const { chunks } = beginResponse({ ...answer, headers: Object.fromEntries(headers) }, request, response);
    // The client may hang up.
    await pipeline(chunks, response).catch(() => {});
  });
}
