// Follows the making and deleting of objects, and the linking of programs.
import schema from 'generated:webgl';
import { GL } from '../../webgl/context';
import { hiddenField } from '../core/hidden';
import { type Hooks, WEBGL_CONTEXTS } from '../core/hooks';
import type { Controller } from './controller';
import { reflect } from './describe-program';
import { contexts, type Kind, Known, known, Linked, links, locations } from './objects';

const withRole = (role: string): [string, string][] =>
  schema.methods.filter((method) => method.role === role).map(({ name, stored }) => [name, stored]);

export function hookObjects(hooks: Hooks, controller: Controller, owner: object): void {
  for (const [name, stored] of withRole('create')) {
    hooks.around(owner, name, (self, _, hook) => (object: object | null) => {
      const context = contexts.get(self);
      if (!context || !object) return;
      const kind = stored.slice('create'.length) as Kind;
      const hasContents = kind === 'Buffer' || kind === 'Texture' || kind === 'Renderbuffer';
      known.set(object, new Known(kind, context, hasContents ? controller.origins.ofLasting(hook) : undefined));
      context.list(object);
      controller.record(self, name, () => controller.recording?.made(object));
    });
  }
  for (const [name, stored] of withRole('delete')) {
    hooks.around(owner, name, (self, [object]: [object]) => {
      const state = known.get(object);
      if (!state || state.deleted) return undefined;
      controller.held?.keep(object);
      return () => {
        state.deleted = true;
        controller.record(self, name, () => ({ name: stored, args: [object] }));
      };
    });
  }
}

const shaders = hiddenField<{ type: number; compiled: string }>();
const feedback = hiddenField<{ varyings: string[]; bufferMode: number }>();
const doomed = new WeakSet<object>();

/** A deleted program lasts only while it is in use, and reading a texture may need another. So its end is put off. */
function keepProgramsInUse(hooks: Hooks, controller: Controller): void {
  const isKept = hooks.guard.wrap((self: object, program: object) => {
    const gl = contexts.get(self)?.gl;
    if (!gl || !program || gl.getParameter(GL.CURRENT_PROGRAM) !== program) return false;
    doomed.add(program);
    controller.atEnd(() => gl.deleteProgram(program));
    return true;
  });
  hooks.wrap(WEBGL_CONTEXTS, 'deleteProgram', (inner) => {
    return function (this: object, ...args: [object]): void {
      if (!isKept(this, args[0])) inner.apply(this, args);
    };
  });
  hooks.around(WEBGL_CONTEXTS, 'getProgramParameter', (_, [program, name]: [object, number]) =>
    name === GL.DELETE_STATUS && doomed.has(program) ? () => true : undefined,
  );
}

export function hookPrograms(hooks: Hooks, controller: Controller): void {
  hooks.after(WEBGL_CONTEXTS, 'createShader', (_, [type]: [number], shader: object | null) => {
    if (shader) shaders.set(shader, { type: Number(type), compiled: '' });
  });
  hooks.after(WEBGL_CONTEXTS, 'compileShader', (self, [shader]: [WebGLShader]) => {
    const [state, gl] = [shaders.get(shader), contexts.get(self)?.gl];
    if (state && gl) state.compiled = gl.getShaderSource(shader) ?? '';
  });
  hooks.after(WEBGL_CONTEXTS, 'transformFeedbackVaryings', (_, [program, names, mode]: [object, string[], number]) => {
    feedback.set(program, { varyings: [...names].map(String), bufferMode: Number(mode) });
  });
  hooks.around(WEBGL_CONTEXTS, 'linkProgram', (self, [program]: [WebGLProgram], hook) => () => {
    const context = contexts.get(self);
    if (!context) return;
    const attached = (context.gl.getAttachedShaders(program) ?? []).map((shader) => shaders.get(shader));
    const sourceOf = (type: number): string => attached.find((each) => each?.type === type)?.compiled ?? '';
    const sources = { vertex: sourceOf(GL.VERTEX_SHADER), fragment: sourceOf(GL.FRAGMENT_SHADER) };
    const captured = feedback.get(program) ?? { varyings: [], bufferMode: 0 };
    const linked = new Linked(program, context, { ...sources, ...captured }, controller.origins.ofPrepared(hook));
    if (!links.get(program)) context.list(program);
    links.set(program, linked);
    controller.record(self, 'linkProgram', () => {
      context.quietly(() => reflect(linked));
      return { name: 'linkProgram', args: [linked] };
    });
  });
  hooks.after(WEBGL_CONTEXTS, 'getUniformLocation', (_, [program, name]: [object, string], location: object | null) => {
    if (location) locations.set(location, { linked: links.get(program), name: String(name) });
  });
  hooks.after(WEBGL_CONTEXTS, 'uniformBlockBinding', (self, [program, index, binding]: [object, number, number]) => {
    const linked = links.get(program);
    const name = linked?.reflection?.blocks[index]?.name;
    controller.record(self, 'uniformBlockBinding', () =>
      name === undefined ? undefined : { name: 'uniformBlockBinding', args: [linked, name, Number(binding)] },
    );
  });
  keepProgramsInUse(hooks, controller);
}
