// Runs as a classic or a module worker. With ?nest it hands the canvas on to a worker of its own.
onmessage = async ({ data: canvas }) => {
  if (location.search === '?nest') return new Worker('counter-worker.js?draw').postMessage(canvas, [canvas]);
  const { configure, counterScene, loop, openDevice } = await import('./kit.js');
  const device = await openDevice();
  const [context, draw] = [configure(device, canvas), counterScene(device)];
  await loop(
    () => draw(context),
    (callback) => setTimeout(callback, 5),
  );
};
