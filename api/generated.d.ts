// tools/bundle-web.ts fills this module from api/read-idl.ts.
declare module 'generated:webgpu' {
  const schema: import('./schema').ApiSchema;
  export default schema;
}
