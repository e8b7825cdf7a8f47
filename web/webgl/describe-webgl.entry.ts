// Tells browser::Browser what draws WebGL, in the form that AdapterInfo::fromJson reads.
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|softpipe|basic render|\bwarp\b/i;
const TRIES = 5;

async function describeWebGl(): Promise<object | null> {
  for (let tried = 0; tried < TRIES; tried++) {
    const contexts = ['webgl2', 'webgl'].map((kind) => new OffscreenCanvas(1, 1).getContext(kind as 'webgl'));
    const gl = contexts.find(Boolean);
    const info = gl?.getExtension('WEBGL_debug_renderer_info');
    const renderer = info && (gl?.getParameter(info.UNMASKED_RENDERER_WEBGL) as string | null);
    if (renderer) {
      // Such as "ANGLE (Intel, Intel(R) UHD Graphics 620, D3D11)".
      const [, vendor = '', description = renderer] = /^ANGLE \((.*?), (.*), [^,]*\)$/.exec(renderer) ?? [];
      const architecture = /swiftshader/i.test(renderer) ? 'swiftshader' : '';
      const features = [...new Set(contexts.flatMap((each) => each?.getSupportedExtensions() ?? []))].sort();
      return { vendor, architecture, description, software: SOFTWARE.test(renderer), features };
    }
    // The GPU process may restart just after launch, and lose the first contexts.
    await new Promise((done) => setTimeout(done, 200));
  }
  return null;
}

Object.assign(globalThis, { describeAdapter: describeWebGl });
