// The fields of a JSON value as paths and types, their text form, and what a later value has broken of them.

/** Objects whose keys are data, such as an experiment's name, or are up to the GPU's driver. Their keys become `*`. */
const keyedByData = /(^|\.)(experiments|variants|summary|metrics|limits|statistics|mix)$/;

const typeOf = (value) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);

/** Maps each path, such as `events[].ms.median`, to the set of types found there. */
export function fieldsOf(value, path = '', fields = new Map()) {
  const type = typeOf(value);
  if (path) fields.set(path, (fields.get(path) ?? new Set()).add(type));
  if (type === 'array') for (const element of value) fieldsOf(element, `${path}[]`, fields);
  if (type === 'object') {
    for (const [key, member] of Object.entries(value)) {
      fieldsOf(member, `${path}${path && '.'}${keyedByData.test(path) ? '*' : key}`, fields);
    }
  }
  return fields;
}

/** `a`, `a[]` and `a[].b` for `a[].b`. */
const prefixesOf = (path) => [...path.matchAll(/(?=\.|\[\]|$)/g)].map(({ index }) => path.slice(0, index));

/** Lines such as `frame.ms.{low,high} number`. An object or array that a longer path implies gets no line. */
export function fieldsText(fields) {
  const implied = new Set([...fields.keys()].flatMap((path) => prefixesOf(path).slice(0, -1)));
  const groups = new Map();
  for (const [path, types] of fields) {
    if (implied.has(path) && types.size === 1) continue;
    const [, parent, name] = /^(.*\.|)([^.]+)$/.exec(path);
    const key = `${parent} ${[...types].sort().join('|')}`;
    const rows = groups.get(key) ?? groups.set(key, [[]]).get(key);
    if ([key, ...rows.at(-1), name].join().length > 116) rows.push([]);
    rows.at(-1).push(name);
  }
  const lines = [...groups].flatMap(([key, rows]) =>
    rows.map((names) => key.replace(' ', names.length > 1 ? `{${names}} ` : `${names} `)),
  );
  return `${lines.sort().join('\n')}\n`;
}

export function parseFields(text) {
  const fields = new Map();
  for (const line of text.trim().split('\n')) {
    const [paths, types] = line.split(' ');
    const [, parent, names] = /^(.*)\{(.*)\}$/.exec(paths) ?? [paths, '', paths];
    for (const name of names.split(',')) fields.set(parent + name, new Set(types.split('|')));
  }
  return fields;
}

/** A field may be absent only if the outermost absent part of its path is `optional`. */
export function brokenFields(pinned, value, optional = /$^/) {
  const found = fieldsOf(value);
  return [...pinned].flatMap(([path, types]) => {
    if (!found.has(path)) {
      return optional.test(prefixesOf(path).find((prefix) => !found.has(prefix))) ? [] : `${path} is gone`;
    }
    const others = [...found.get(path)].filter((type) => !types.has(type));
    return others.length ? `${path} was ${[...types].join(' or ')}, and is now ${others.join(' or ')}` : [];
  });
}

/** Objects may gain members. Everything else must be equal. */
export function brokenValues(pinned, value, path = '') {
  const type = typeOf(pinned);
  if (type === 'object' && typeOf(value) === type) {
    return Object.keys(pinned).flatMap((key) => brokenValues(pinned[key], value[key], `${path}${path && '.'}${key}`));
  }
  if (type === 'array' && typeOf(value) === type && pinned.length === value.length) {
    return pinned.flatMap((element, index) => brokenValues(element, value[index], `${path}[${index}]`));
  }
  if (value === undefined) return [`${path} is gone`];
  return pinned === value ? [] : [`${path} was ${JSON.stringify(pinned)}, and is now ${JSON.stringify(value)}`];
}
