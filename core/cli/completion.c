/* Shell completions. The table's texts hold no quotes and no brackets, so none are escaped. */
#include "cli/help.h"

#define RULE_IDS "crdtrim rules --quiet 2>/dev/null"

static bool takes_rule(const ct_flag *flag) {
    return flag->value && strcmp(flag->value, "ID") == 0;
}

static void add_choices(ct_buf *out, const ct_flag *flag) {
    for (const char *c = flag->value; *c; c++)
        ct_buf_putc(out, (char)(*c == '|' ? ' ' : *c));
}

static void add_command_names(ct_buf *out, unsigned commands) {
    for (int i = 0; i < CT_COMMAND_COUNT; i++)
        if (commands >> i & 1)
            ct_buf_printf(out, "%s ", ct_commands[i].name);
}

/* Starts a case of "COMMAND:PREVIOUS WORD". */
static void add_bash_case(ct_buf *out, const ct_flag *flag) {
    const char *before = "    ";
    for (int i = 0; flag->commands != CT_EVERY_COMMAND && i < CT_COMMAND_COUNT; i++) {
        if (!(flag->commands >> i & 1))
            continue;
        ct_buf_printf(out, "%s%s:--%s", before, ct_commands[i].name, flag->name);
        before = " | ";
    }
    if (flag->commands == CT_EVERY_COMMAND)
        ct_buf_printf(out, "    *:--%s", flag->name);
    ct_buf_puts(out, ") ");
}

static void bash(ct_buf *out) {
    ct_buf_puts(out, "# bash completion for crdtrim\n_crdtrim() {\n"
                     "    local word=${COMP_WORDS[COMP_CWORD]} words=''\n"
                     "    case ${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]} in\n"
                     "    *:completion) words='bash zsh fish' ;;\n"
                     "    *:rules) words=$(" RULE_IDS ") ;;\n");
    for (const ct_flag *flag = ct_flags; flag < ct_flags + CT_FLAG_COUNT; flag++) {
        if (takes_rule(flag))
            ct_buf_printf(out, "    *:--%s) words=$(" RULE_IDS ") ;;\n", flag->name);
        if (!ct_flag_has_choices(flag))
            continue;
        add_bash_case(out, flag);
        ct_buf_puts(out, "words='");
        add_choices(out, flag);
        ct_buf_puts(out, "' ;;\n");
    }
    ct_buf_puts(
        out,
        "    esac\n    if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then\n        words='");
    add_command_names(out, CT_EVERY_COMMAND);
    ct_buf_puts(out, "help completion --help --version'\n    elif [[ $word == -* ]]; then\n"
                     "        case ${COMP_WORDS[1]} in\n");
    for (int i = 0; i < CT_COMMAND_COUNT; i++) {
        ct_buf_printf(out, "        %s) words='", ct_commands[i].name);
        for (const ct_flag *flag = ct_flags; flag < ct_flags + CT_FLAG_COUNT; flag++) {
            if (flag->commands >> i & 1)
                ct_buf_printf(out, " --%s", flag->name);
        }
        ct_buf_puts(out, "' ;;\n");
    }
    ct_buf_puts(out, "        esac\n    fi\n"
                     "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                     "}\ncomplete -o default -F _crdtrim crdtrim\n");
}

static void zsh(ct_buf *out) {
    ct_buf_puts(out, "#compdef crdtrim\n\n_crdtrim_rules() { compadd -- $(" RULE_IDS ") }\n\n"
                     "_crdtrim() {\n  if ((CURRENT == 2)) || [[ $words[2] == help ]]; then\n"
                     "    local -a names=(\n");
    for (int i = 0; i < CT_COMMAND_COUNT; i++)
        ct_buf_printf(out, "      '%s:%s'\n", ct_commands[i].name, ct_commands[i].summary);
    ct_buf_puts(out,
                "      'help:Show help' 'completion:Print completions')\n"
                "    _describe command names\n    return\n  fi\n  shift words\n  ((CURRENT--))\n"
                "  case $words[1] in\n  completion) compadd bash zsh fish ;;\n");
    for (int i = 0; i < CT_COMMAND_COUNT; i++) {
        ct_buf_printf(out, "  %s) _arguments \\\n", ct_commands[i].name);
        for (const ct_flag *flag = ct_flags; flag < ct_flags + CT_FLAG_COUNT; flag++) {
            if (!(flag->commands >> i & 1))
                continue;
            ct_buf_printf(out, "    '*--%s%s[%s]", flag->name, flag->value ? "=" : "", flag->help);
            if (ct_flag_has_choices(flag)) {
                ct_buf_puts(out, ":value:(");
                add_choices(out, flag);
                ct_buf_putc(out, ')');
            } else if (flag->value) {
                ct_buf_puts(out, takes_rule(flag) ? ":rule:_crdtrim_rules" : ":value:_files");
            }
            ct_buf_puts(out, "' \\\n");
        }
        ct_buf_printf(out, "    '*:%s' ;;\n",
                      i == CT_RULES ? "rule:_crdtrim_rules" : "path:_files");
    }
    ct_buf_puts(out, "  esac\n}\n\nif [[ $funcstack[1] == _crdtrim ]]; then\n  _crdtrim \"$@\"\n"
                     "else\n  compdef _crdtrim crdtrim\nfi\n");
}

static void fish(ct_buf *out) {
#define AFTER "complete -c crdtrim -n '__fish_seen_subcommand_from "
    ct_buf_puts(out, "# fish completion for crdtrim\n"
                     "complete -c crdtrim -n __fish_use_subcommand -f -a 'help completion'\n" AFTER
                     "completion' -f -a 'bash zsh fish'\n" AFTER "rules' -f -a '(" RULE_IDS ")'\n");
    for (int i = 0; i < CT_COMMAND_COUNT; i++)
        ct_buf_printf(out, "complete -c crdtrim -n __fish_use_subcommand -f -a %s -d '%s'\n",
                      ct_commands[i].name, ct_commands[i].summary);
    for (const ct_flag *flag = ct_flags; flag < ct_flags + CT_FLAG_COUNT; flag++) {
        if (!flag->commands)
            continue;
        ct_buf_puts(out, AFTER);
        add_command_names(out, flag->commands);
        ct_buf_printf(out, "' -l %s -d '%s'", flag->name, flag->help);
        if (flag->letter)
            ct_buf_printf(out, " -s %c", flag->letter);
        if (ct_flag_has_choices(flag)) {
            ct_buf_puts(out, " -x -a '");
            add_choices(out, flag);
            ct_buf_putc(out, '\'');
        } else if (flag->value) {
            ct_buf_puts(out, takes_rule(flag) ? " -x -a '(" RULE_IDS ")'" : " -r");
        }
        ct_buf_putc(out, '\n');
    }
#undef AFTER
}

bool ct_help_completion(ct_buf *out, const char *shell) {
    if (strcmp(shell, "bash") == 0)
        bash(out);
    else if (strcmp(shell, "zsh") == 0)
        zsh(out);
    else if (strcmp(shell, "fish") == 0)
        fish(out);
    return out->len > 0;
}
