export const DEFAULT_INCLUDE = [
  '**/*{feedback,review}*.{json,html}',
  '**/{feedback,reviews}/**/*.json',
  '**/*test-gap*.json',
];
export const DEFAULT_EXCLUDE = ['**/node_modules/**', '**/letmeshowyousomething/**'];
