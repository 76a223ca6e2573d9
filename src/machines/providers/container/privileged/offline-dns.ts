import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import dns from 'dns-packet';

const NO_SUCH_NAME = 3;

/** A resolver that knows no names. Without one, every lookup in an offline lab would wait for its timeout. */
export async function answerNoSuchName(address: string): Promise<void> {
  const udp = createSocket('udp4', (query, { port, address: client }) => {
    const answer = answerTo(query);
    if (answer) udp.send(dns.encode(answer), port, client, () => {});
  }).bind(53, address);

  const tcp = createServer((client) => {
    let unread = Buffer.alloc(0);
    client.on('error', () => {});
    client.on('data', (chunk) => {
      unread = Buffer.concat([unread, chunk]);
      // Over TCP, each message follows its length.
      while (unread.length >= 2 && unread.length >= 2 + unread.readUInt16BE()) {
        const end = 2 + unread.readUInt16BE();
        const answer = answerTo(unread.subarray(2, end));
        unread = unread.subarray(end);
        if (answer) client.write(dns.streamEncode(answer));
      }
    });
  }).listen(53, address);
  await Promise.all([once(udp, 'listening'), once(tcp, 'listening')]);
}

/** Nothing for a malformed query, which must not crash the lab. */
function answerTo(query: Buffer): dns.Packet | undefined {
  try {
    const { id, questions } = dns.decode(query);
    const flags = dns.RECURSION_DESIRED | dns.RECURSION_AVAILABLE | NO_SUCH_NAME;
    const answer: dns.Packet = { type: 'response', id, flags, questions };
    dns.encode(answer);
    return answer;
  } catch {
    return undefined;
  }
}
