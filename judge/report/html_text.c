#include "judge/report/html_text.h"

void html_write_text(FILE *out, struct bytes text)
{
    for (size_t i = 0; i < text.size; i++)
        fprintf(out, strchr("<>&\"", text.data[i]) ? "&#%d;" : "%c", text.data[i]);
}

void html_write_element(FILE *out, const char *tag, const char *class, const char *text)
{
    fprintf(out, "<%s class=\"%s\">", tag, class);
    html_write_text(out, bytes_of(text));
    fprintf(out, "</%s>\n", tag);
}
