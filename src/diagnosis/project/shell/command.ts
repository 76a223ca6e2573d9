// Follows one simple command, with its assignments and redirections.
import type { Command, Redirection } from 'unbash';
import { type Line, linesOf, UNKNOWN } from '../text.js';
import { MAX_ITEMS } from '../values.js';
import { SILENT, type Status } from './call.js';
import type { Shell } from './shell.js';
import { expand, expandAll, hereDocument } from './words.js';

export function runCommand(shell: Shell, node: Command): Status {
  const at = shell.placeOf(node);
  const assignments = node.prefix.filter((one) => one.type === 'Assignment');
  const isDeclaration = ['export', 'local', 'declare', 'readonly', 'typeset'].includes(node.name?.value ?? '');
  // `NAME=value command` sets the variable only for that command.
  const scope = node.name && assignments.length > 0 ? shell.fork('subshell') : shell;
  for (const one of [...assignments, ...(isDeclaration ? node.args : [])]) {
    const name = one.type === 'Assignment' ? one.name : one.value;
    if (node.name?.value === 'export' || scope !== shell) scope.exported.add(name);
    if (node.name?.value === 'local') {
      if (!shell.hidden.has(name)) shell.hidden.set(name, shell.variables.get(name));
      shell.variables.delete(name);
    }
    if (one.type !== 'Assignment') continue;
    const value = one.value.type === 'ArrayValue' ? expandAll(scope, one.value.elements) : expand(scope, one.value);
    const old = one.append ? (scope.variables.get(name) ?? []) : [];
    const joined = typeof value === 'string' ? [old, value].flat().join('') : [old, value].flat().slice(0, MAX_ITEMS);
    scope.set(name, one.index ? UNKNOWN : joined);
  }
  if (!node.name || isDeclaration) return true;
  const words = expandAll(shell, [node.name, ...node.args.filter((one) => one.type === 'Word')]);
  const { out = linesOf(UNKNOWN, at), status } = words.length > 0 ? scope.call(words, at) : SILENT;
  print(shell, out);
  return status;
}

export function redirected(shell: Shell, redirects: readonly Redirection[], action: () => Status): Status {
  if (redirects.length === 0) return action();
  const outer = shell.input;
  let target: { file: string; append: boolean } | undefined;
  for (const redirect of redirects) {
    const at = shell.placeOf(redirect);
    if (redirect.type === 'HereDoc') {
      shell.input = hereDocument(shell, redirect);
      continue;
    }
    const word = redirect.target ? expand(shell, redirect.target) : '';
    const isStandardOutput = redirect.descriptor?.type !== 'FileDescriptor' || redirect.descriptor.value === 1;
    if (redirect.type === 'HereString') shell.input = linesOf(word, at);
    else if (redirect.operator === '<')
      shell.input = [...(shell.guest.read(shell.resolve(word)) ?? linesOf(UNKNOWN, at))];
    else if (isStandardOutput && redirect.operator.includes('>'))
      target = {
        file: redirect.operator === '>&' ? '/dev/stderr' : shell.resolve(word),
        append: redirect.operator.endsWith('>>'),
      };
  }
  try {
    if (!target) return action();
    const { out, status } = shell.capturing(action);
    shell.guest.write(target.file, out, target);
    return status;
  } finally {
    shell.input = outer;
  }
}

export function print(shell: Shell, lines: Line[]): void {
  shell.guest.project.spend(Math.ceil(lines.length / 20));
  for (const line of lines) shell.out.push(line);
}
