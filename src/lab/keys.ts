import { readFile } from 'node:fs/promises';
import path from 'node:path';
import ssh2 from 'ssh2';
import type { KeyPair, Keys } from '../providers/provider.js';
import { unlessMissing, writeWhole } from '../support/files.js';

/** Reads the lab's SSH keys, and makes those that it lacks. No two labs share one. */
export async function ensureKeys(dir: string, nodes: string[]): Promise<Keys> {
  const file = path.join(dir, 'keys', 'client');
  const hosts = nodes.map(async (node) => [node, await ensureKey(path.join(dir, 'keys', `host-${node}`))]);
  return { client: { ...(await ensureKey(file)), file }, hosts: Object.fromEntries(await Promise.all(hosts)) };
}

async function ensureKey(file: string): Promise<KeyPair> {
  const stored = pairOf(await unlessMissing(readFile(file, 'utf8')));
  if (stored) return stored;
  for (;;) {
    // One key in 256 starts with a zero byte, which ssh2 drops and then cannot read.
    const pair = pairOf(ssh2.utils.generateKeyPairSync('ed25519').private);
    if (!pair) continue;
    await writeWhole(file, pair.private, 0o600);
    return pair;
  }
}

function pairOf(privateKey = ''): KeyPair | undefined {
  const key = ssh2.utils.parseKey(privateKey);
  if (key instanceof Error) return undefined;
  return { private: privateKey, public: `${key.type} ${key.getPublicSSH().toString('base64')}` };
}
