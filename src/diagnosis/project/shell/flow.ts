// Follows a script's control flow: lists, conditions and loops.
import type { CompoundList, Statement, SyntaxNode } from 'unbash';
import { isKnown, matchesGlob } from '../text.js';
import { MAX_ITEMS } from '../values.js';
import type { Outcome, Status } from './call.js';
import { print, redirected, runCommand } from './command.js';
import { both, either, negated, testOf } from './conditions.js';
import type { Shell } from './shell.js';
import { calculate, expand, expandAll } from './words.js';

export function runAll(shell: Shell, statements: readonly Statement[]): Status {
  return statements.reduce<Status>((_, { command }) => run(shell, command), true);
}

export function run(shell: Shell, node: SyntaxNode): Status {
  shell.guest.project.spend();
  switch (node.type) {
    case 'Command':
      return redirected(shell, node.redirects, () => runCommand(shell, node));
    case 'Redirected':
      return redirected(shell, node.redirects, () => run(shell, node.command));
    case 'CompoundList':
      return runAll(shell, node.commands);
    case 'BraceGroup':
      return run(shell, node.body);
    case 'Subshell':
      return shell.fork('subshell').subshell(node.body.commands);
    case 'Pipeline': {
      const status = pipe(shell, node.commands);
      return node.prefixes.some(({ type }) => type === 'Negation') ? negated(status) : status;
    }
    case 'AndOr':
      return node.commands.reduce<Status>((status, command, index) => {
        if (index === 0) return run(shell, command);
        if (node.operators[index - 1] === '&&')
          return both(
            status,
            branch(shell, status === 'usual' || status, () => run(shell, command)),
          );
        return either(
          status,
          branch(shell, negated(status), () => run(shell, command)),
        );
      }, true);
    case 'If':
      return firstOf(
        shell,
        [node, ...node.elif].map(({ clause, then }) => [() => run(shell, clause), then]),
        node.else,
      );
    case 'Case': {
      const word = expand(shell, node.word);
      const fits = (pattern: string): Status =>
        pattern === '*' || (isKnown(word + pattern) ? matchesGlob(word, pattern) : undefined);
      return firstOf(
        shell,
        node.items.map(({ pattern, body }) => [
          () => pattern.map((one) => fits(expand(shell, one))).reduce(either, false),
          body,
        ]),
      );
    }
    case 'For':
      return shell.until(['break'], () => {
        const items = node.wordlist ? expandAll(shell, node.wordlist) : shell.args.slice(1);
        for (const item of items.slice(0, MAX_ITEMS)) {
          shell.variables.set(node.name.value, item);
          shell.until(['continue'], () => run(shell, node.body));
        }
        return true;
      });
    case 'ArithmeticFor':
      calculate(shell, node.initialize);
      return loop(
        shell,
        () => nonZero(calculate(shell, node.test)),
        node.body,
        () => calculate(shell, node.update),
      );
    case 'While':
      return loop(
        shell,
        () => (node.kind === 'until' ? negated(run(shell, node.clause)) : run(shell, node.clause)),
        node.body,
      );
    case 'Function':
      shell.functions.set(node.name.value, { body: node.body, source: shell.source });
      return true;
    case 'TestCommand':
      return testOf(shell, node.expression);
    case 'ArithmeticCommand':
      return nonZero(calculate(shell, node.expression));
    default:
      return undefined;
  }
}

/** If the condition is unknown, both branches are followed, and neither ends the script. */
function branch(shell: Shell, condition: Status, yes: () => Status, no: () => Status = () => true): Status {
  if (typeof condition === 'boolean') return condition ? yes() : no();
  for (const action of [yes, no])
    shell.guest.project.maybe(() => shell.until(['exit', 'return', 'break', 'continue'], action));
  return undefined;
}

function firstOf(shell: Shell, [first, ...rest]: [() => Status, CompoundList][], otherwise?: CompoundList): Status {
  if (!first) return otherwise ? run(shell, otherwise) : true;
  const [condition, body] = first;
  return branch(
    shell,
    shell.capturing(condition).status,
    () => run(shell, body),
    () => firstOf(shell, rest, otherwise),
  );
}

/** A loop that waits for something is followed once. */
function loop(shell: Shell, condition: () => Status, body: CompoundList, update?: () => void): Status {
  return shell.until(['break'], () => {
    for (let round = 0, before = ''; round < MAX_ITEMS; round++) {
      const status = condition();
      const state = JSON.stringify([...shell.variables, shell.args, shell.input?.length]);
      if (status === false || state === before) break;
      before = state;
      branch(shell, status, () => shell.until(['continue'], () => run(shell, body)));
      if (status !== true) break;
      update?.();
    }
    return true;
  });
}

function pipe(shell: Shell, commands: readonly SyntaxNode[]): Status {
  const outer = shell.input;
  let last: Outcome = { out: outer };
  for (const command of commands) {
    shell.input = last.out;
    last = shell.capturing(() => shell.until(['exit'], () => run(shell, command)));
  }
  shell.input = outer;
  print(shell, last.out ?? []);
  return last.status;
}

const nonZero = (value: number | undefined): Status => (value === undefined ? undefined : value !== 0);
