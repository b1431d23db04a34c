// Recorded text comes from anyone who can push. The server has escaped it for the
// protocol, and these functions do so for what VS Code reads into plain text besides.

/** In lists and lenses, "$(name)" would be drawn as an icon. */
export const withoutIcons = (text: string) => text.replaceAll("$(", "$\u200b(");

/** In a notification, "[text](target)" would be a link, and could run a command. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replaceAll("](", "] (");
}
