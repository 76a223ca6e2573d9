import { connect, type Server } from 'node:net';

/** Forwards each connection that the listener accepts to the given address. */
export function forwardConnections(listener: Server, host: string, port: number): void {
  listener.on('connection', (client) => {
    const node = connect({ host, port, allowHalfOpen: true, noDelay: true });
    // A client that has finished sending may still be waiting for its answer.
    client.setNoDelay(true).allowHalfOpen = true;
    client.on('error', () => node.destroy()).pipe(node);
    node.on('error', () => client.destroy()).pipe(client);
  });
}
