// Buffers and textures, and what they hold.
import type { Count, Id, NonEmpty, Numbers } from './forms';

export interface UsedResource {
  id: Id;
  name: string;
  readers: Count;
  writers: Count;
  uploads: Count;
}

export interface BufferResource extends UsedResource {
  size: Count;
}

export interface TextureResource extends UsedResource {
  description: string;
  mips: Id;
  layers: Id;
  volume: boolean;
  mayBeCube: boolean;
  depth: boolean;
  stencil: boolean;
}

export interface Resources {
  buffers: BufferResource[];
  textures: TextureResource[];
  canvas?: NonEmpty<Id>;
}

/** By stage. */
export type Sources = Record<string, string>;

export interface ResourceUse {
  event: Id;
  as: string;
}

export interface ResourceUses {
  readers: ResourceUse[];
  writers: ResourceUse[];
}

/** A resource after an event or, with none, at the end of the capture. */
export interface Moment {
  resource: Id;
  label: string;
  event?: NonEmpty<Id>;
}

export interface BufferCell {
  values: Numbers;
  /** Where the event changed it. */
  before?: Numbers;
}

export interface BufferField extends BufferCell {
  offset: Count;
  name: string;
}

export interface BufferListing extends Moment {
  size: Count;
  shape: string;
  fields: BufferField[];
  nextOffset?: Count;
}

export interface BufferHead {
  shape: string;
  /** The way of using the buffer that it is decoded by, and all of the event's. */
  use: string;
  uses: string[];
  /** Empty where each row is one field. */
  columns: string[];
  rows: Count;
  changedWords: Count;
}

export interface BufferRow {
  offset: Count;
  name: string;
  cells: BufferCell[];
}

export interface BufferRows {
  first: Count;
  rows: BufferRow[];
}

export interface FoundRow {
  row?: Count;
}

export interface Texels {
  width: Id;
  height: Id;
  notFinite: Count;
  /** Of the finite values of each channel. */
  min: Numbers;
  max: Numbers;
}

export interface TextureListing extends Moment, Texels {
  format: string;
  value?: Numbers;
  png?: NonEmpty<string>;
  black?: number;
  white?: number;
}

export interface TextureSummary extends Texels {
  channels: string;
  /** The channels and range to show at first. */
  shown: string;
  black: number;
  white: number;
}

export interface Texel {
  value: Numbers;
}

export interface PixelStep {
  kind: 'pass start' | 'pass end' | 'work' | 'copy' | 'upload';
  event?: NonEmpty<Id>;
  changed: boolean;
  before?: Numbers;
  after: Numbers;
  /** What stopped a draw's fragments here, in the words of a mesh's `invisible`. Empty if nothing did. */
  rejected?: string;
}

export interface PixelHistory {
  steps: PixelStep[];
  leftOut: Count;
}
