// What the servers of `lab ui` and `lab class serve` share.
import { timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { AddressInfo, Server } from 'node:net';
import { hostLacks, messageOf } from '../../util/errors.js';
import { joinHostPort } from '../../util/host-port.js';

/** HTML by the ids of the page's elements. */
export type Parts = Record<string, string>;

export interface PageEvent {
  now: Parts;
  /** What the page must show if the server stops answering. */
  ifSilent: Parts;
}

/** Starts a response with the given status and content type. */
export type Start = (status: number, type?: string) => ServerResponse;

/** `sources` is the part of the content security policy that allows the page's scripts and styles. */
export function starterFor(response: ServerResponse, sources: string): Start {
  return (status, type = 'text/plain') =>
    response.writeHead(status, {
      'content-type': `${type}; charset=utf-8`,
      'content-security-policy': `default-src 'none'; ${sources}; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
      'cache-control': 'no-store',
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
      // Otherwise nginx holds back the events of a stream.
      'x-accel-buffering': 'no',
    });
}

/** Returns the port. */
export async function listen(server: Server, host: string, port: number, advice: string): Promise<number> {
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw hostLacks(`Cannot listen on ${joinHostPort(host, port)}: ${messageOf(error)}.`, advice);
  });
  return (server.address() as AddressInfo).port;
}

/**
 * Starts a stream of server-sent events, for which the caller calls `send`. If the view has not changed, the event has
 * no parts, and is only a heartbeat.
 */
export function streamPage<View>(
  start: Start,
  viewOf: () => View,
  render: (view: View) => PageEvent,
): { send(): void; response: ServerResponse } {
  const response = start(200, 'text/event-stream');
  let sent = '';
  const send = (): void => {
    // A page that does not read would fill this process's memory.
    if (response.writableNeedDrain) return;
    const view = viewOf();
    const json = JSON.stringify(view);
    response.write(`data: ${JSON.stringify(json === sent ? {} : render(view))}\n\n`);
    sent = json;
  };
  return { send, response };
}

/** The time that it takes says nothing about the secret. */
export function isSecret(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}
