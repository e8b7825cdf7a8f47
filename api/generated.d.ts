// tools/bundle-web.ts fills these modules from the IDL.
declare module 'generated:webgpu' {
  const schema: import('./schema').ApiSchema;
  export default schema;
}

declare module 'generated:webgl' {
  const schema: import('./webgl/schema').WebGlSchema;
  export default schema;
}
