import test from 'ava';
import { execa } from 'execa';
import { hostCommand, hostWord, setVariable, setVariableCommands } from '../../dist/util/host-shell.js';
import { isWindows, lacking, unless } from '../helpers/host.js';

const PLAIN = [
  'C:\\labs\\a.yaml',
  'C:\\Users\\José García\\post (1).txt',
  'amd64,arm64',
  "O'Neil & Sons",
  '-o.x',
  '@a',
];
const WORDS = [...PLAIN, '$HOME', 'O’Neil `$a', 'a;b'];
const PRINT_ARGUMENTS = ['-p', 'JSON.stringify(process.argv.slice(1))', '--'];

test('words that need no quotes get none', (t) => {
  const words = ['lab', 'ssh', 'w1', '--lab', 'my-lab', 'ip', '-4', './a.yaml'];
  for (const platform of ['linux', 'win32']) t.is(hostCommand(words, platform), words.join(' '));
});

test('on Windows, a variable is set for PowerShell and for cmd', (t) => {
  t.is(setVariable('A', '1', 'win32'), '`$env:A = \'1\'` in PowerShell or `set "A=1"` in cmd');
  t.is(setVariable('A', '1', 'darwin'), '`export A=1`');
});

unless(test, isWindows && 'needs Unix')('sh reads a command as it was meant', async (t) => {
  const { stdout } = await execa('sh', ['-c', hostCommand([process.execPath, ...PRINT_ARGUMENTS, ...WORDS])]);
  t.deepEqual(JSON.parse(stdout), WORDS);
});

unless(test, lacking('pwsh'))('PowerShell reads a command and a variable as they were meant', async (t) => {
  const value = WORDS.join(' ');
  const print = ['-p', 'encodeURI(JSON.stringify([process.env.A, ...process.argv.slice(1)]))', '--'];
  const script = [
    setVariableCommands('A', value, 'win32')[0].command,
    hostCommand([process.execPath, ...print, ...WORDS], 'win32'),
  ].join('\n');
  const encoded = Buffer.from(script, 'utf16le').toString('base64');
  const env = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };
  const { stdout } = await execa('pwsh', ['-NoProfile', '-EncodedCommand', encoded], { env, stdin: 'ignore' });
  t.deepEqual(JSON.parse(decodeURI(stdout)), [value, ...WORDS]);
});

unless(test, !isWindows && 'needs Windows')('cmd reads a command as it was meant', async (t) => {
  const words = [...PLAIN, 'D:\\my kit\\'];
  const line = [process.execPath, ...PRINT_ARGUMENTS, ...words].map((word) => hostWord(word)).join(' ');
  t.deepEqual(JSON.parse((await execa(line, { shell: true })).stdout), words);
});
