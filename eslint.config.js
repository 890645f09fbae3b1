// The lint of all the TypeScript and JavaScript in the tree: see scripts/lint-typescript.
import javascript from '@eslint/js';
import typescript from 'typescript-eslint';

export default typescript.config(
    { ignores: ['build*/'] },
    javascript.configs.recommended,
    { rules: { eqeqeq: 'error', 'max-len': ['error', { code: 100 }] } },
    {
        files: ['src/**/*.{ts,js}', 'lib/**/*.js', 'tests/**/*.ts'],
        extends: [typescript.configs.strictTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            'no-undef': 'off', // tsc knows better which names a browser or Node defines
            '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
            '@typescript-eslint/no-confusing-void-expression': [
                'error',
                { ignoreArrowShorthand: true },
            ],
        },
    },
);
