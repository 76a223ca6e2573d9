// Follows a shell script through its syntax tree. Nothing is run: a program that is not listed prints what is unknown.
import path from 'node:path';
import { parse, type Statement, type SyntaxNode } from 'unbash';
import type { Guest } from '../guest/guest.js';
import { urlsIn } from '../guest/stock.js';
import { isKnown, type Line, lineFinder, type Place, textOf, UNKNOWN } from '../text.js';
import { named } from '../values.js';
import { type Call, Leave, type Outcome, type Status } from './call.js';
import { run, runAll } from './flow.js';
import { PROGRAMS, runFile } from './programs.js';

export type Variable = string | string[];

/** A parsed script. Positions in its tree are offsets in its text. */
export type Source = (offset: number) => Place;

export class Shell {
  variables = new Map<string, Variable>();
  exported = new Set<string>();
  functions = new Map<string, { body: SyntaxNode; source: Source }>();
  /** $0, $1 and so on. */
  args: string[] = [];
  folder = '/home/vagrant';
  user = 'root';
  /** What the current command reads, and what has been printed. */
  input: Line[] | undefined;
  out: Line[] = [];
  source: Source;
  /** The values that the current function's local variables hide. */
  hidden = new Map<string, Variable | undefined>();

  constructor(
    readonly guest: Guest,
    at: Place,
  ) {
    this.source = () => at;
  }

  get home(): string {
    return this.user === 'root' ? '/root' : `/home/${this.user}`;
  }

  resolve(file: string): string {
    return file.startsWith(UNKNOWN) ? file : path.posix.resolve(this.folder, file);
  }

  set(name: string, value: Variable): void {
    const isDoubtful = this.guest.project.isInDoubt && this.variables.has(name) && this.variables.get(name) !== value;
    this.variables.set(name, isDoubtful ? UNKNOWN : value);
  }

  export(variables: Iterable<[string, string]>): this {
    for (const [name, value] of variables) {
      this.variables.set(name, value);
      this.exported.add(name);
    }
    return this;
  }

  /** A subshell has all variables. A new process has only those that are exported. */
  fork(kind: 'subshell' | 'process'): Shell {
    const variables = [...this.variables].filter(([name]) => kind === 'subshell' || this.exported.has(name));
    return Object.assign(new Shell(this.guest, this.source(0)), this, {
      variables: new Map(variables),
      exported: new Set(this.exported),
      hidden: new Map(),
      functions: new Map(kind === 'subshell' ? this.functions : []),
    });
  }

  /** Follows a whole script, up to its `exit`. */
  runScript(lines: Line[], args?: string[]): Outcome {
    if (args) this.args = args;
    return this.capturing(() => this.until(['exit', 'return', 'break', 'continue'], () => this.include(lines)));
  }

  /** As `source` does. */
  include(lines: Line[]): Status {
    const [first] = lines;
    if (!first) return true;
    this.guest.project.scriptsRun.add(first.at.file);
    const [url] = urlsIn(lines);
    if (url && !isKnown(textOf(lines))) {
      this.guest.cannotFollow(`The script ${url.text} is not in the project.`, url.at);
      return 'usual';
    }
    const script = parse(textOf(lines));
    const indexAt = lineFinder(lines);
    const source: Source = (offset) => (lines[indexAt(offset)] ?? first).at;
    const [error] = script.errors ?? [];
    if (error) this.guest.cannotFollow(`The shell cannot read this script: ${error.message}.`, source(error.pos));
    return this.within(source, () => runAll(this, script.commands));
  }

  within(source: Source, action: () => Status): Status {
    const outer = this.source;
    this.source = source;
    try {
      return this.guest.project.nested(action);
    } finally {
      this.source = outer;
    }
  }

  until(kinds: string[], action: () => Status): Status {
    try {
      return action();
    } catch (thrown) {
      if (thrown instanceof Leave && kinds.includes(thrown.kind)) return thrown.status;
      throw thrown;
    }
  }

  capturing(action: () => Status): Required<Pick<Outcome, 'out'>> & Outcome {
    const outer = this.out;
    const out: Line[] = [];
    this.out = out;
    try {
      return { out, status: action() };
    } finally {
      this.out = outer;
    }
  }

  placeOf({ pos }: { pos: number }): Place {
    return this.guest.project.reached(this.source(pos));
  }

  subshell(statements: readonly Statement[]): Status {
    return this.until(['exit', 'return'], () => this.guest.project.nested(() => runAll(this, statements)));
  }

  /** Runs a command that is already split into words. */
  call(words: string[], at: Place, input = this.input): Outcome {
    const [command = '', ...args] = words;
    const own = this.functions.get(command);
    if (own) return this.capturing(() => this.callFunction(own, args));
    const name = path.posix.basename(command);
    this.guest.runs.push({ words: [name, ...args], at });
    const call: Call = { name, args, input, at, shell: this };
    const isScript =
      command.includes('/') && (this.guest.read(this.resolve(command)) || !/\/s?bin\/|^\ue000\/kube/.test(command));
    const program = named(PROGRAMS, name);
    if (program) return program(call);
    return isScript || !isKnown(command)
      ? runFile(call, this.fork('process'), [command, ...args])
      : { status: 'usual' };
  }

  private callFunction({ body, source }: { body: SyntaxNode; source: Source }, args: string[]): Status {
    const outer = { args: this.args, hidden: this.hidden };
    this.args = [outer.args[0] ?? '', ...args];
    this.hidden = new Map();
    try {
      return this.within(source, () => this.until(['return'], () => run(this, body)));
    } finally {
      for (const [name, value] of this.hidden) {
        if (value === undefined) this.variables.delete(name);
        else this.variables.set(name, value);
      }
      Object.assign(this, outer);
    }
  }
}
