/** As Node.js names a system and a processor. Each has a package that holds its program. */
export const PLATFORMS = ['darwin-arm64', 'darwin-x64', 'linux-arm64', 'linux-x64', 'win32-x64'];

export const packageFor = (platform: string): string => `@framescope/${platform}`;
export const programFor = (platform: string): string =>
  platform.startsWith('win32') ? 'framescope.exe' : 'framescope';
