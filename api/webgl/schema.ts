// What the probe and the player know of WebGL. api/webgl/read-idl.ts makes it.
import type { Role } from './table';

/** A number, a boolean, an object, a uniform's location, a list of floats, ints or unsigned ints, or anything else. */
export type Kind = 'number' | 'boolean' | 'object' | 'location' | 'floats' | 'ints' | 'uints' | 'other';

export interface Method {
  /** As the page calls it. */
  name: string;
  /** As a capture has it. An extension's method goes by WebGL 2's name, where there is one. */
  stored: string;
  /** Empty for a context's own. */
  extension: string;
  role: Role;
  /** Of its longest form. */
  kinds: Kind[];
  /** Between spaces. An enum's ends in a colon. */
  argumentNames: string;
}

export interface Format {
  name: string;
  /** Its `internalformat`, and a `format` and `type` with which it can be uploaded. */
  code: number;
  format: number;
  type: number;
  /** Whether `code` alone names it. If not, `type` counts too. */
  sized: boolean;
  /** How a capture keeps a texel: as four bytes, floats or integers. Depth is one float, and stencil one byte. */
  stored: 'bytes' | 'floats' | 'uints' | 'sints';
  channelType: 'unorm' | 'snorm' | 'uint' | 'sint' | 'float';
  channels: number;
  blockWidth: number;
  blockHeight: number;
  blockBytes: number;
  srgb: boolean;
  depth: boolean;
  stencil: boolean;
}

export interface WebGlSchema {
  methods: Method[];
  formats: Format[];
}
