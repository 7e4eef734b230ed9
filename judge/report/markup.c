#include "judge/report/markup.h"

#include <string.h>

static void write_escaping(FILE *out, const char *text, const char *special)
{
    while (*text) {
        size_t plain = strcspn(text, special);
        fwrite(text, 1, plain, out);
        text += plain;
        if (!*text)
            break;
        const char *entity = *text == '&'   ? "&amp;"
                             : *text == '<' ? "&lt;"
                             : *text == '>' ? "&gt;"
                             : *text == '"' ? "&quot;"
                                            : NULL;
        if (entity)
            fputs(entity, out);
        else
            fprintf(out, "&#%d;", *text);
        text++;
    }
}

void markup_write_text(FILE *out, const char *text)
{
    write_escaping(out, text, "&<>");
}

void markup_write_attribute(FILE *out, const char *name, const char *value)
{
    fprintf(out, " %s=\"", name);
    write_escaping(out, value, "&<>\"\n\t");
    fputc('"', out);
}
