import { isDeepStrictEqual } from 'node:util';
import type { KeyPath, Problem } from './problem.js';
import { type LabSpec, labSchema } from './schema.js';
import type { ParsedYaml } from './yaml.js';

interface DependentKey {
  path: KeyPath;
  value(spec: LabSpec): unknown;
  /** The key that decides whether it is used, and the setting that it needs there. */
  dependsOn: KeyPath;
  needs: string;
  isUsed(spec: LabSpec): boolean;
}

const DEPENDENT_KEYS: DependentKey[] = [
  ...(['flannel', 'calico'] as const).map((cni) => ({
    path: [cni],
    value: (spec: LabSpec) => spec[cni],
    dependsOn: ['cni'],
    needs: `cni: ${cni}`,
    isUsed: (spec: LabSpec) => spec.cni === cni,
  })),
  {
    path: ['network', 'ipv6'],
    value: ({ network }) => network.ipv6,
    dependsOn: ['network', 'dualStack'],
    needs: 'dualStack: true',
    isUsed: ({ network }) => network.dualStack,
  },
  {
    path: ['manifests'],
    value: ({ manifests }) => manifests,
    dependsOn: ['bare'],
    needs: 'bare: false',
    isUsed: ({ bare }) => !bare,
  },
  {
    path: ['box', 'checksum'],
    value: ({ box }) => box?.checksum,
    dependsOn: ['box', 'url'],
    needs: 'url',
    isUsed: ({ box }) => box?.name === undefined,
  },
];

/** Reports keys that would be ignored. A file that lists every default, as in a kit, is accepted. */
export function unusedKeyProblems(spec: LabSpec, { lineOf }: ParsedYaml, problems: Problem[]): Problem[] {
  const defaults = labSchema.parse({});
  const isWritten = (path: KeyPath): boolean => lineOf(path) !== undefined;
  const hasValue = (key: DependentKey): boolean =>
    !isDefault(key) || Object.keys(key.value(spec) ?? {}).some((inner) => isWritten([...key.path, inner]));
  // A key with an invalid value has its default now, which may not be what the user wants.
  const isWrong = (path: KeyPath): boolean => problems.some((problem) => isDeepStrictEqual(problem.path, path));
  const isDefault = ({ value }: DependentKey): boolean => isDeepStrictEqual(value(spec), value(defaults));
  return DEPENDENT_KEYS.filter((key) => hasValue(key) && !key.isUsed(spec) && !isWrong(key.dependsOn))
    .filter((key) => !isDefault(key) || !isWritten(key.dependsOn))
    .map(({ path, needs }) => ({
      id: 'unused-key',
      path,
      message: `\`${path.join('.')}\` has no effect in this lab.`,
      why: `It is used only with \`${needs}\`.`,
      fix: `Set \`${needs}\`, or remove \`${path.join('.')}\`.`,
    }));
}
