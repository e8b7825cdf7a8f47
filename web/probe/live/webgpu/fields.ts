// Decodes a buffer by the type of the variable that it is bound to. The parser is large, so this is loaded on demand.
import { WgslReflect, type ArrayInfo, type StructInfo, type TypeInfo } from 'wgsl_reflect';
import type { BufferField } from '../results';

const MOST_FIELDS = 256;

function parse(source: string): WgslReflect | null {
  try {
    // It would stop at an expression in a workgroup size.
    return new WgslReflect(source.replace(/@workgroup_size[^@;{]*?(?=@|\bfn\b)/g, ''));
  } catch {
    return null; // The browser reports a faulty shader better than this parser would.
  }
}

function halfToNumber(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  const finite = exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15);
  return (bits & 0x8000 ? -1 : 1) * (exponent < 31 ? finite : fraction ? NaN : Infinity);
}

const scalars: Record<string, (view: DataView, offset: number) => number> = {
  f: (view, offset) => view.getFloat32(offset, true),
  i: (view, offset) => view.getInt32(offset, true),
  u: (view, offset) => view.getUint32(offset, true),
  h: (view, offset) => halfToNumber(view.getUint16(offset, true)),
};

/** A scalar, vector or matrix, column by column. */
function decodeValues(typeName: string, view: DataView, offset: number): number[] {
  const scalar = /f16|h$/.test(typeName) ? 'h' : (/([fiu])(?:32>?)?$/.exec(typeName)?.[1] ?? 'f');
  const [, first = 1, second] = /^(?:vec|mat)(\d)(?:x(\d))?/.exec(typeName) ?? [];
  const [columns, rows] = second ? [Number(first), Number(second)] : [1, Number(first)];
  const bytes = scalar === 'h' ? 2 : 4;
  return Array.from({ length: columns * rows }, (_, index) => {
    const slot = Math.floor(index / rows) * (rows === 3 ? 4 : rows) + (index % rows);
    return scalars[scalar]?.(view, offset + slot * bytes) ?? NaN;
  });
}

function* fieldsOf(name: string, type: TypeInfo, view: DataView, offset: number): Generator<BufferField> {
  if (type.isStruct) {
    for (const member of (type as StructInfo).members) {
      yield* fieldsOf(`${name}.${member.name}`, member.type, view, offset + member.offset);
    }
  } else if (type.isArray) {
    const { count, stride, format } = type as ArrayInfo;
    const present = Math.min(count || Infinity, stride && Math.ceil((view.byteLength - offset) / stride));
    for (let index = 0; index < present; index++) {
      yield* fieldsOf(`${name}[${index}]`, format, view, offset + index * stride);
    }
  } else if (offset + (type.size || 4) <= view.byteLength) {
    yield { name, type: type.getTypeName(), offset, values: decodeValues(type.getTypeName(), view, offset) };
  }
}

/** `bytes` are those of the binding, which begins at `base` in its buffer. */
export function decodeFields(source: string, name: string, bytes: ArrayBuffer, base: number): BufferField[] {
  const { uniforms = [], storage = [] } = parse(source) ?? {};
  const variable = [...uniforms, ...storage].find((each) => each.name === name);
  if (!variable) return [];
  const fields: BufferField[] = [];
  for (const field of fieldsOf(variable.name, variable.type, new DataView(bytes), 0)) {
    if (fields.push({ ...field, offset: base + field.offset }) === MOST_FIELDS) break;
  }
  return fields;
}
