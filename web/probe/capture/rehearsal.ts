// Code that runs for the first time takes longer than a frame's own script: V8 has yet to compile it, and the browser to
// set up each method that it calls. So before the frames, a recording that is thrown away follows a made-up one.
import { bare, errorOf } from '../../gpu/bare';
import { CommandLog } from './command-log';
import { creations, resources } from './objects';
import { Recording } from './recording';
import { encodeMark, marks } from './submit-marks';

export function rehearse(device: GPUDevice): void {
  void errorOf(device, () => {
    const usage = GPUTextureUsage.COPY_SRC;
    const canvas = bare(device).createTexture({ size: [1, 1], format: 'rgba8unorm', usage });
    resources.setUnlisted(canvas, { device, usage, canvas: true });
    const encoder = bare(device).createCommandEncoder();
    const commands = new CommandLog();
    const pass = { colorAttachments: [{ view: canvas, loadOp: 'clear' }] };
    commands.addWhole({ name: 'beginRenderPass', self: encoder, args: [pass] });
    commands.watch(canvas);
    const mark = encodeMark(device, encoder);
    const buffer = bare(encoder).finish();
    creations.set(buffer, { name: 'finish', self: encoder, args: [], commands });
    marks.set(buffer, mark);

    const recording = new Recording(0);
    recording.created({ name: 'getCurrentTexture', self: device, args: [], result: canvas });
    recording.submitting(device, [buffer]);
    recording.touched();
    recording.snapshots.release();
    bare(canvas).destroy();
  });
}
