import { limitsOf } from '../../gpu/adapter';
import { bare } from '../../gpu/bare';
import type { Capabilities, WebGPUReadiness } from './results';

export function webgpuCapabilities(source: GPUDevice | GPUAdapter): Capabilities {
  const limits = limitsOf(source);
  return {
    api: 'webgpu',
    gpuTiming: source.features.has('timestamp-query'),
    features: [...source.features].sort(),
    limits,
    maxTextureSize: limits.maxTextureDimension2D,
    maxBufferSize: limits.maxBufferSize,
    maxComputeWorkgroupSize: limits.maxComputeWorkgroupSizeX,
    maxBindGroups: limits.maxBindGroups,
  };
}

export async function readiness(): Promise<WebGPUReadiness> {
  if (!globalThis.navigator?.gpu) {
    const insecure = globalThis.isSecureContext === false;
    return { ready: false, reason: insecure ? 'WebGPU needs HTTPS or localhost' : 'this browser has no WebGPU' };
  }
  try {
    const adapter = await navigator.gpu.requestAdapter();
    if (!adapter) return { ready: false, reason: 'the browser offers no WebGPU adapter; it may have blocked this GPU' };
    const { vendor, architecture, description, isFallbackAdapter: software } = adapter.info;
    const capabilities = webgpuCapabilities(adapter);
    bare(await bare(adapter).requestDevice()).destroy();
    return { ready: true, adapter: { vendor, architecture, description, software }, capabilities };
  } catch (exception) {
    return { ready: false, reason: `no device could be made: ${String(exception)}` };
  }
}
