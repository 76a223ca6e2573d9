import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

export const recordingFile = (scene) => join(import.meta.dirname, '../../../fixtures/vagrant', `${scene}.json`);

/** Gives the folders and names that differ from one run to the next the same stand-ins, with Linux's slashes. */
export function generalize(text, dir) {
  return text
    .replaceAll(dir, '/lab')
    .replaceAll(process.env.LAB_CACHE, '/cache')
    .replace(/\/(?:lab|cache)\\\S*/g, (file) => file.replaceAll('\\', '/'))
    .replace(/lab-box-[\da-f]{8}/g, 'lab-box')
    .replace(/(vol-create-as \S+ \S+) \d+/, '$1 SIZE');
}

/** A host on which each command gets the answers that were recorded for it, in their order. */
export async function replayingHost(scene, dir) {
  const { calls } = JSON.parse(await readFile(recordingFile(scene), 'utf8'));
  const host = hostWith({
    async run(command, { onLine } = {}) {
      const line = generalize(command.join(' '), dir);
      host.asked.push(line);
      const index = calls.findIndex((call) => call.command === line);
      if (index < 0) throw new Error(`The recording of ${scene} has no answer to: ${line}`);
      const [{ ok, stdout = [], stderr = [] }] = calls.splice(index, 1);
      const lines = stdout.map((text) => text.replaceAll('/lab/nodes/', `${dir}/nodes/`));
      for (const text of lines) onLine?.(text);
      return { ok, stdout: lines.join('\n'), stderr: stderr.join('\n') };
    },
  });
  return Object.assign(host, { asked: [], unused: calls });
}

/** An amd64 Linux without hardware virtualization, as the rig is, and with no programs or files. */
export function hostWith(changes) {
  return {
    platform: 'linux',
    env: {},
    arch: () => 'amd64',
    canVirtualize: async () => false,
    isUnderHyperV: async () => false,
    spareMemoryMiB: () => 16384,
    nameservers: () => [],
    exists: () => false,
    read: async () => undefined,
    run: async () => undefined,
    ...changes,
  };
}

/**
 * A host on which a command gets the first answer whose key it contains, or no output.
 * An Error makes it fail with that message, and a list holds one answer for each call.
 */
export function hostAnswering(answers, changes) {
  const asked = [];
  const run = async (command) => {
    asked.push(command.join(' '));
    const [, found = ''] = Object.entries(answers).find(([words]) => asked.at(-1).includes(words)) ?? [];
    const answer = Array.isArray(found) ? found.shift() : found;
    if (answer instanceof Error) return { ok: false, stdout: '', stderr: answer.message };
    return { ok: true, stdout: answer, stderr: '' };
  };
  return hostWith({ run, asked, ...changes });
}
