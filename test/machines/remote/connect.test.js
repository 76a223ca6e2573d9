import { once } from 'node:events';
import test from 'ava';
import ssh2 from 'ssh2';
import { ensureKeys } from '../../../dist/cluster/lab/keys.js';
import { connect } from '../../../dist/machines/remote/connect.js';
import { temporaryFolder } from '../../helpers/command.js';

test("a node with another lab's host key is refused before it is offered a login", async (t) => {
  const [own, other] = await Promise.all([0, 1].map(() => ensureKeys(temporaryFolder(), ['cp1'])));
  let logins = 0;
  const server = new ssh2.Server({ hostKeys: [own.hosts.cp1.private] }, (client) => {
    client.on('error', () => {});
    client.on('authentication', (attempt) => {
      logins += 1;
      attempt.accept();
    });
  }).listen(0, '127.0.0.1');
  t.teardown(() => server.close());
  await once(server, 'listening');
  const expecting = ({ hosts, client }) => ({
    node: 'cp1',
    port: server.address().port,
    user: 'lab',
    privateKey: client.private,
    hostKey: hosts.cp1.public,
    timeoutScale: 1,
  });

  await t.throwsAsync(connect(expecting(other), 3), { message: /the host key does not belong to this lab/ });
  t.is(logins, 0);
  (await connect(expecting(own), 20)).dispose();
  t.is(logins, 1);
});
