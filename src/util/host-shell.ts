// Commands that the user types on their own computer. For a node's shell, see `shellCommand`.
import { shellQuote } from './text.js';

/** On Windows it has double quotes, the only kind that both PowerShell and cmd know. */
export function hostWord(word: string, platform = process.platform): string {
  if (platform !== 'win32') return shellQuote(word);
  if (/^(--)?[\w+=:./\\][\w+=:./\\-]*$/.test(word) || /^-\w+$/.test(word)) return word;
  // PowerShell expands these inside double quotes. It is the default shell, so it has priority over cmd.
  if (/[$`"“”„]/.test(word)) return powerShellQuote(word);
  // A backslash before the last quote would escape it.
  return `"${word.replace(/\\+$/, '$&$&')}"`;
}

export function hostCommand(words: readonly string[], platform = process.platform): string {
  const line = words.map((word) => hostWord(word, platform)).join(' ');
  // PowerShell reads a line that starts with a quote as a string.
  return platform === 'win32' && /^["']/.test(line) ? `& ${line}` : line;
}

/** The command that sets a variable, for each default shell of this system. lab cannot detect which one is in use. */
export function setVariableCommands(
  name: string,
  value: string,
  platform = process.platform,
): { command: string; shell?: string }[] {
  if (platform !== 'win32') return [{ command: `export ${name}=${shellQuote(value)}` }];
  return [
    { command: `$env:${name} = ${powerShellQuote(value)}`, shell: 'PowerShell' },
    { command: `set "${name}=${value}"`, shell: 'cmd' },
  ];
}

/** The same as part of a sentence, to follow the word "run". */
export function setVariable(name: string, value: string, platform = process.platform): string {
  return setVariableCommands(name, value, platform)
    .map(({ command, shell }) => `\`${command}\`${shell ? ` in ${shell}` : ''}`)
    .join(' or ');
}

function powerShellQuote(word: string): string {
  return `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
}
