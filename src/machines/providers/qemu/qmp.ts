// The QEMU Machine Protocol: a JSON object on each line.
import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import { parseJson } from '../../../util/json.js';

interface Reply {
  id?: string;
  return?: unknown;
  error?: { desc: string };
}

/** Runs one command, and returns its result. That is undefined if the connection closes first. */
export async function execute(socket: Socket, command: string, args: object = {}): Promise<unknown> {
  const id = randomUUID();
  const reply = await new Promise<Reply | undefined>((resolve) => {
    let unread = '';
    const onData = (data: Buffer): void => {
      const lines = `${unread}${data}`.split('\n');
      unread = lines.pop() ?? '';
      const own = lines.map((line) => parseJson(line) as Reply | undefined).find((message) => message?.id === id);
      if (own) finish(own);
    };
    const onClose = (): void => finish(undefined);
    const finish = (result: Reply | undefined): void => {
      socket.off('data', onData).off('close', onClose);
      resolve(result);
    };
    if (socket.destroyed) return resolve(undefined);
    socket.on('data', onData).on('close', onClose);
    // A connection needs the first command once. QEMU's complaint about a second one has no id, and is skipped.
    const requests = [{ execute: 'qmp_capabilities' }, { execute: command, arguments: args, id }];
    socket.write(requests.map((request) => `${JSON.stringify(request)}\n`).join(''));
  });
  if (reply?.error) throw new Error(`QEMU refused the command ${command}: ${reply.error.desc}`);
  return reply?.return;
}
