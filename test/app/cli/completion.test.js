import { spawnSync } from 'node:child_process';
import test from 'ava';
import { execa } from 'execa';
import { completeName } from '../../../dist/app/cli/completion.js';
import { labCommand } from '../../helpers/command.js';
import { isWindows, unless } from '../../helpers/host.js';
import { storeLab } from './stored-lab.js';

const lab = labCommand();
await storeLab(lab, 'stored');
process.env.LAB_HOME = lab.home;

const offered = async (command, line) =>
  (await command(['--get-yargs-completions', 'lab', ...line.split(' ')])).all.split('\n').filter(Boolean);

for (const [line, names] of [
  ['up vxlan-3', ['vxlan-3node']],
  ['up --offline --name x sto', ['stored']],
  ['halt ', ['stored']],
  ['ssh --lab ', ['stored']],
  ['ssh --lab = stored c', ['cp1']],
  ['ssh w', ['w1', 'w2']],
  ['ssh --lab gone ', []],
  ['break coredns-l', ['coredns-loop']],
  ['break coredns-loop --node w', ['w1', 'w2']],
  ['trace w1 probe/c', ['probe/cp1']],
  ['snapshot restore ', ['healthy']],
]) {
  test(`\`lab ${line}\` completes to ${names.join(', ') || 'nothing'}`, async (t) => {
    t.deepEqual(await completeName(line.split(' ')), names);
  });
}

test('the parser completes the choices of an option', async (t) => {
  t.deepEqual(await offered(lab, 'up --provider lib'), ['libvirt']);
});

test('with no lab, completion of a node prints nothing', async (t) => {
  t.deepEqual(await offered(labCommand(), 'ssh '), []);
});

// The script needs mapfile, which the bash of macOS does not have.
const noBash = (isWindows || spawnSync('bash', ['-c', 'type mapfile']).status !== 0) && 'needs bash 4 on Unix';

unless(test, noBash)('the script completes commands, flags and names in bash', async (t) => {
  const { stdout: script } = await lab(['completion']);
  const env = { NODE: lab.command[0], BIN: lab.command[1], SHELL: 'bash', LAB_HOME: lab.home };
  const complete = async (...words) => {
    const input = `lab() { "$NODE" "$BIN" "$@"; }\n${script}\nCOMP_WORDS=(lab ${words.join(' ')}); COMP_CWORD=${words.length}\n_lab_yargs_completions; echo "\${COMPREPLY[@]}"`;
    return (await execa('bash', { input, env })).stdout;
  };
  t.is(await complete('sna'), 'snapshot');
  t.is(await complete('class', 'hand'), 'hand-in');
  t.is(await complete('up', '--prov'), '--provider');
  t.is(await complete('ssh', 'w'), 'w1 w2');
});
