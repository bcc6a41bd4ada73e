const SCHEMES = ['http:', 'https:', 'mailto:'];

/** The address as a browser reads it, if it is one that may be opened. */
export function safeUrl(address: string): string | undefined {
  if (!URL.canParse(address)) return undefined;
  const { protocol, href } = new URL(address);
  return SCHEMES.includes(protocol) ? href : undefined;
}
