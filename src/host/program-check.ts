import type { HostCheck } from '../providers/provider.js';
import { findProgram } from '../support/programs.js';

export function programCheck(program: string, debianPackage: string): HostCheck {
  const found = findProgram(program);
  if (found) return { id: program, status: 'pass', detail: `${program} is at ${found}` };
  const fix = `Install the package ${debianPackage}; \`lab up\` offers to.`;
  return { id: program, status: 'fail', detail: `${program} is not installed`, fix, install: [debianPackage] };
}
