// The one list of all APIs' operations and our own steps, from which capture::Op is made.
import type { MethodSchema } from './schema';
import { roles } from './table';

export interface Api {
  /** Sets its names apart: with 'gl', `finish` is Op::glFinish, and "gl.finish" in a file. WebGPU has none. */
  prefix?: string;
  methods: Pick<MethodSchema, 'name' | 'role' | 'returns'>[];
}

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

export const isStored = ({ role }: Api['methods'][number]): boolean =>
  ['create', 'encode', 'queue', 'step'].includes(role);

export function operationTable(apis: Api[]): string {
  const steps: Api = { methods: roles.step.split(' ').map((name) => ({ name, role: 'step' })) };
  const rows = [steps, ...apis].flatMap(({ prefix, methods }) =>
    methods.filter(isStored).map(({ name, role, returns }) => {
      const names = prefix ? `${prefix}${capitalised(name)}, "${prefix}.${name}"` : `${name}, "${name}"`;
      return `FRAMESCOPE_OP(${names}, ${capitalised(role)}, ${returns !== undefined})\n`;
    }),
  );
  // An API's methods of one name, such as setPipeline, are one operation; the object that is called tells them apart.
  return [...new Set(rows)].join('');
}
