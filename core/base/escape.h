/* Makes users' text harmless in a shell command, on a terminal or in a CI log. */
#ifndef CT_BASE_ESCAPE_H
#define CT_BASE_ESCAPE_H

#include "base/buf.h"

/* One word of a POSIX shell command, itself all printable. It is in the arena. */
const char *ct_shell_quote(ct_arena *arena, ct_str word);
/* The other way round: adds the words of a command. False if a shell could do more with the text
 * than to pass words on. */
bool ct_shell_split(ct_arena *arena, ct_str text, ct_strvec *words);
/* Adds text for a terminal or a CI log: control characters, bytes that are not UTF-8 and a
 * runner's "##[" are spelled out, so that the text stays on its line and commands nothing. */
void ct_buf_add_printable(ct_buf *buf, ct_str text);
/* Adds text with a backslash before each of the `special` characters. */
void ct_buf_add_escaped(ct_buf *buf, ct_str text, const char *special);

#endif
