import test from 'ava';
import { Connections } from '../../../dist/cluster/lab/connections.js';

/** A lab whose nodes take so many milliseconds for the timed loop, are `down`, or are `stuck` in it. */
function labWith(nodes) {
  const lab = {
    plan: { nodes: Object.keys(nodes).map((name) => ({ name })) },
    slowness: 1,
    get timeoutScale() {
      return this.slowness;
    },
  };
  const remotes = Object.fromEntries(
    Object.entries(nodes).map(([name, ms]) => [
      name,
      { timeoutScale: 1, run: async () => (ms === 'stuck' ? Promise.reject(new Error('no answer')) : `${ms * 1000}`) },
    ]),
  );
  const connections = new Connections(lab, () => {});
  connections.to = async (name) => (nodes[name] === 'down' ? Promise.reject(new Error('refused')) : remotes[name]);
  return { lab, remotes, connections };
}

test('a slow worker increases the timeouts of all nodes, even if the control plane is fast', async (t) => {
  const { lab, remotes, connections } = labWith({ cp1: 40, w1: 400, w2: 1200 });
  t.true(await connections.adaptToSlowness());
  t.is(lab.timeoutScale, 8);
  t.is(remotes.cp1.timeoutScale, 8);
  t.false(await connections.adaptToSlowness());
});

test('a node that is down or stuck does not make a quick host slow', async (t) => {
  const { lab, connections } = labWith({ cp1: 25, w1: 'down', w2: 'stuck' });
  t.false(await connections.adaptToSlowness());
  t.is(lab.timeoutScale, 1);
});
