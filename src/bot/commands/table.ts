const help: CommandRow = {
  verb: 'help',
  who: 'anyone',
  usage: '',
  help: 'shows this list.',
  run: (_, { settings }) => ({ blocks: helpBlocks(settings, 'The commands are:') }),
};

export const COMMANDS: readonly CommandRow[] = [choose, reopen, check, help];

export function rowOf({ verb }: Command): CommandRow | undefined {
  return COMMANDS.find((row) => row.verb === verb);
}

export function helpBlocks(settings: Settings, lead: Inline): BlockContent[] {
  const lines = COMMANDS.map(({ verb, usage, help }) =>
    item(paragraph(code(`/rounds ${verb} ${usage}`.trim()), ` ${help}`)),
  );
  return [
    paragraph(lead),
    list(lines),
    paragraph(`Start a new comment with the command. To choose or reopen takes ${whoMayChoose(settings)}.`),
  ];
}
