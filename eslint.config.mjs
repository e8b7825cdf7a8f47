import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

const webgpuGlobals = ['GPUBufferUsage', 'GPUColorWrite', 'GPUMapMode', 'GPUShaderStage', 'GPUTextureUsage'];

export default typescript.config(
  { ignores: ['build*/'] },
  js.configs.recommended,
  {
    // Tests hold both Node code and functions that run in the page.
    files: ['**/*.{js,mjs}'],
    languageOptions: {
      globals: {
        ...globals.node,
        ...globals.browser,
        ...Object.fromEntries(webgpuGlobals.map((name) => [name, 'readonly'])),
      },
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
);
