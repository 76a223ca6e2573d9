import { readFile } from 'node:fs/promises';
import path from 'node:path';
import ssh2 from 'ssh2';
import type { KeyPair, SshKeys } from '../../machines/providers/provider.js';
import { unlessMissing, writeAtomic } from '../../util/files.js';

/** Reads the lab's SSH keys and writes nothing. A missing key gets a temporary one, which no node accepts. */
export function readKeys(dir: string, nodes: string[]): Promise<SshKeys> {
  return collectKeys(dir, nodes, async (file) => (await storedKey(file)) ?? newKey());
}

/** Reads the lab's SSH keys, and creates those that are missing. No two labs share one. Hold the lab's lock. */
export function ensureKeys(dir: string, nodes: string[]): Promise<SshKeys> {
  return collectKeys(dir, nodes, ensureKey);
}

/** The key with which control planes log in to the other nodes. Hold the lab's lock. */
export function ensurePeerKey(dir: string): Promise<KeyPair> {
  return ensureKey(path.join(dir, 'keys', 'peer'));
}

const studentKeyFile = (dir: string): string => path.join(dir, 'keys', 'student');

/** The key in a seat's handout. Undefined for a seat that lab 0.1.0 created, until the next `class up`. */
export function readStudentKey(dir: string): Promise<KeyPair | undefined> {
  return storedKey(studentKeyFile(dir));
}

/** Hold the lab's lock. */
export function ensureStudentKey(dir: string): Promise<KeyPair> {
  return ensureKey(studentKeyFile(dir));
}

/** Hold the lab's lock. */
export function replaceStudentKey(dir: string): Promise<KeyPair> {
  return createKey(studentKeyFile(dir));
}

async function ensureKey(file: string): Promise<KeyPair> {
  return (await storedKey(file)) ?? createKey(file);
}

async function createKey(file: string): Promise<KeyPair> {
  const pair = newKey();
  await writeAtomic(file, pair.private, 0o600);
  return pair;
}

async function collectKeys(dir: string, nodes: string[], keyAt: (file: string) => Promise<KeyPair>): Promise<SshKeys> {
  const file = path.join(dir, 'keys', 'client');
  const hosts = nodes.map(async (node) => [node, await keyAt(path.join(dir, 'keys', `host-${node}`))]);
  const [client, byNode] = await Promise.all([keyAt(file), Promise.all(hosts)]);
  return { client: { ...client, file }, hosts: Object.fromEntries(byNode) };
}

async function storedKey(file: string): Promise<KeyPair | undefined> {
  return pairOf(await unlessMissing(readFile(file, 'utf8')));
}

function newKey(): KeyPair {
  // One key in 256 starts with a zero byte, which ssh2 drops and then cannot read.
  return pairOf(ssh2.utils.generateKeyPairSync('ed25519').private) ?? newKey();
}

function pairOf(privateKey = ''): KeyPair | undefined {
  const key = ssh2.utils.parseKey(privateKey);
  if (key instanceof Error) return undefined;
  return { private: privateKey, public: `${key.type} ${key.getPublicSSH().toString('base64')}` };
}
