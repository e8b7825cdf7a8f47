// What a shader's text declares.
import type { Count, Id, Maybe, NonEmpty, Raw } from './forms';

export interface Diagnostic {
  line: Id;
  column: Id;
  message: string;
}

export interface Diagnostics {
  diagnostics: Diagnostic[];
}

export interface IoVariable {
  name: string;
  type: string;
  location?: Id;
  blendSource?: Id;
  builtin?: NonEmpty<string>;
  interpolation?: NonEmpty<string>;
  sampling?: NonEmpty<string>;
}

export interface BoundMemory {
  access: string;
  size: Count;
  runtimeSized: boolean;
}

export type DeclaredBinding = {
  group: Id;
  binding: Id;
  name: string;
  space: string;
  type: string;
} & Maybe<BoundMemory>;

export interface EntryPoint {
  name: string;
  stage: string;
  inputs: IoVariable[];
  outputs: IoVariable[];
  bindings: DeclaredBinding[];
  /** An axis is null where it depends on an override that has no default. */
  workgroupSize?: NonEmpty<Raw<number | null>[]>;
}

export interface Declarations {
  entryPoints: EntryPoint[];
  overrides: { name: string; type: string; default: Raw<number | boolean | null>; id?: Id }[];
  structs: {
    name: string;
    size: Count;
    align: Count;
    members: { name: string; type: string; offset: Count; size: Count; stride?: Count }[];
  }[];
  bindings: DeclaredBinding[];
}

export interface CountingForm {
  of: string;
  method: 'blending' | 'atomics';
  entryPoint: string;
  source: string;
}

export type ShaderFile = { file: string; valid: boolean; errors: Diagnostic[] } & Maybe<Declarations> & {
    counting?: CountingForm[];
  };

export interface Reflected {
  valid: boolean;
  /** What a browser may still refuse a valid shader for. */
  notChecked: string[];
  files: ShaderFile[];
}
