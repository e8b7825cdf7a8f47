// PixiJS 8, which calls a global for each application and renderer.
import type { Engines, Subject } from './engines';

interface Container {
  label?: string | null;
  renderPipeId?: string;
  shader?: Shader | null;
}

interface Shader {
  glProgram?: { vertex?: string };
  gpuProgram?: { name?: string };
}

interface Batch {
  elements?: { renderable?: Container }[] | null;
}

interface Renderer {
  renderPipes: Record<string, object | undefined>;
  filter?: { _activeFilterData?: { container?: Container } };
}

/** Their instruction is the object itself. */
const LONE_PIPES = ['mesh', 'graphics', 'tilingSprite', 'particle'];

const nameOfShader = (shader?: Shader | null): string | undefined =>
  shader?.gpuProgram?.name ?? /#define SHADER_NAME (.*?)(-vertex)?(-\d+)?$/m.exec(shader?.glProgram?.vertex ?? '')?.[1];

function names({ label, renderPipeId = 'container' }: Container, shader?: Shader | null): ReturnType<Subject['names']> {
  const type = renderPipeId.replace(/^./, (first) => first.toUpperCase());
  const material = nameOfShader(shader);
  return { object: label === type ? '' : (label ?? ''), type, material: material === 'pixi-program' ? '' : material };
}

/** One draw holds them all, so it goes by the first. */
function subjectOfBatch({ elements }: Batch): Subject<Container, Shader> | undefined {
  const object = elements?.[0]?.renderable;
  if (!object) return undefined;
  const batchNames = (): ReturnType<Subject['names']> => {
    const [first, others] = [names(object), new Set(elements.map(({ renderable }) => renderable)).size - 1];
    return others > 0 ? { type: first.type, object: `${first.object || first.type} and ${others} more` } : first;
  };
  return { object, role: '', names: batchNames };
}

function followDraws(engines: Engines, { renderPipes, filter }: Renderer): void {
  for (const pipe of LONE_PIPES.flatMap((name) => renderPipes[name] ?? []))
    engines.during(pipe, 'execute', (_, [object]: [Container]) => ({
      object,
      material: object.shader,
      role: '',
      names,
    }));
  if (renderPipes.batch) engines.during(renderPipes.batch, 'execute', (_, [batch]: [Batch]) => subjectOfBatch(batch));
  if (!filter) return;
  engines.during(filter, 'applyFilter', (self: typeof filter, [material]: [Shader]) => {
    const object = self._activeFilterData?.container;
    return object && { object, material, role: 'post-processing', names };
  });
}

export function watchPixi(engines: Engines): void {
  const watchContainers = (container: object): void => {
    for (const name of ['addChild', 'addChildAt'])
      engines.before(container, name, (_, [child]: [unknown], hook) => engines.place(child, hook));
  };
  const { guard } = engines.hooks;
  const onRenderer = (renderer: Renderer): void => {
    engines.name = 'PixiJS';
    engines.whenFollowing(() => followDraws(engines, renderer));
  };
  engines.offer('__PIXI_RENDERER_INIT__', guard.wrap(onRenderer));
  engines.offer(
    '__PIXI_APP_INIT__',
    guard.wrap(({ stage }: { stage: object }) => watchContainers(stage)),
  );
}
